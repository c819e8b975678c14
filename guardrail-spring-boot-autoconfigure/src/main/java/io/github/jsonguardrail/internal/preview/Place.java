package io.github.jsonguardrail.internal.preview;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Optional;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import com.fasterxml.jackson.databind.type.TypeBindings;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.github.jsonguardrail.internal.type.BoundType;
import io.github.jsonguardrail.internal.type.Property;
import io.github.jsonguardrail.internal.type.Shape;
import io.github.jsonguardrail.internal.type.Struct;
import org.jspecify.annotations.Nullable;

/**
 * What the output type expects of one value in a block.
 *
 * @param shape the JSON, or null where the type has no such value
 * @param type the Java type, where it is known. The shape alone does not tell a string
 * from a class whose creator or converter parses one.
 */
record Place(@Nullable Shape shape, @Nullable JavaType type) {

	static final Place FOREIGN = new Place(null, null);

	static final Place OPAQUE = new Place(new Shape.Any(), null);

	static Place root(BoundType bound) {
		return of(bound.shape(), bound.content());
	}

	private static Place of(Shape shape, @Nullable JavaType type) {
		return (type != null && (type.isReferenceType() || type.hasRawClass(Optional.class)))
				? of(shape, type.containedType(0)) : new Place(shape, type);
	}

	Place as(Struct variant) {
		return new Place(variant, this.type);
	}

	/**
	 * Returns the place of the value under a key, or of an element.
	 */
	Place inner(String key) {
		JavaType content = (this.type != null) ? this.type.getContentType() : null;
		if (this.shape instanceof Shape.Sequence sequence) {
			return of(sequence.element().shape(), content);
		}
		if (this.shape instanceof Shape.Mapping mapping) {
			return of(mapping.value().shape(), content);
		}
		Property property = (this.shape instanceof Struct struct) ? struct.property(key) : null;
		if (property != null) {
			return of(property.slot().shape(), typeOf(property));
		}
		return (this.shape instanceof Shape.Any) ? OPAQUE : FOREIGN;
	}

	private @Nullable JavaType typeOf(Property property) {
		Member accessor = property.accessor();
		if (accessor == null) {
			return null;
		}
		Type declared = (accessor instanceof Field field) ? field.getGenericType()
				: ((Method) accessor).getGenericReturnType();
		JavaType owner = (this.type != null) ? this.type.findSuperType(accessor.getDeclaringClass()) : null;
		return TypeFactory.defaultInstance()
			.resolveMemberType(declared, (owner != null) ? owner.getBindings() : TypeBindings.emptyBindings());
	}

	/**
	 * Returns whether any start of a string that stands here is true as far as it goes.
	 */
	boolean isFreeText() {
		return this.shape instanceof Shape.Scalar scalar && scalar.constants().isEmpty()
				&& scalar.deserializer().getClass() == StringDeserializer.class && this.type != null
				&& this.type.isTypeOrSubTypeOf(CharSequence.class) && this.type.isTypeOrSuperTypeOf(String.class);
	}

	boolean hasKey(String key) {
		if (this.shape instanceof Shape.Choice choice) {
			return choice.variants().values().stream().anyMatch((variant) -> as(variant).hasKey(key));
		}
		return (this.shape instanceof Struct struct) ? struct.isOpen() || struct.property(key) != null : takes('{');
	}

	/**
	 * Returns whether a value that starts with a character is of the expected kind.
	 */
	boolean takes(char first) {
		if (this.shape instanceof Shape.Scalar scalar) {
			return switch (scalar.jsonType()) {
				case STRING -> first == '"';
				case BOOLEAN -> first == 't' || first == 'f';
				case INTEGER, NUMBER -> first == '-' || Character.isDigit(first);
			};
		}
		return this.shape instanceof Shape.Any
				|| (this.shape != null && first == ((this.shape instanceof Shape.Sequence) ? '[' : '{'));
	}

}
