package io.github.jsonguardrail.internal.shape.jackson;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.jsontype.SubtypeResolver;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Describes one use of a polymorphic type, in each of the ways in which Jackson can be
 * told the variant.
 */
final class ChoiceReader {

	/**
	 * Names for the two elements of {@code ["cat", {...}]}. No reply has them as keys.
	 */
	private static final String ARRAY_TAG = "type";

	private static final String ARRAY_VALUE = "value";

	private static final String NO_OBJECT = "has a variant that is not written as an object";

	private final ShapeReader shapes;

	private final JavaType base;

	private final TypeDeserializer typeIds;

	private final @Nullable BeanProperty property;

	/** Where the variant's name stands, or null where it is deduced from the keys. */
	private final @Nullable As inclusion;

	ChoiceReader(ShapeReader shapes, JavaType base, TypeDeserializer typeIds, @Nullable BeanProperty property) {
		this.shapes = shapes;
		this.base = base;
		this.typeIds = typeIds;
		this.property = property;
		// An element of a list has no owner to hold its tag, so Jackson wraps it instead.
		boolean hasOwner = property instanceof TaggedProperty && property.getType().equals(base);
		As declared = typeIds.getTypeInclusion();
		this.inclusion = (declared == As.EXTERNAL_PROPERTY && !hasOwner) ? As.WRAPPER_ARRAY : declared;
	}

	Shape read() throws JsonMappingException {
		List<NamedType> subtypes = subtypes();
		Map<String, Struct> variants = new LinkedHashMap<>();
		List<Shape.Unbindable> unbindable = new ArrayList<>();
		boolean allAreObjects = true;
		for (NamedType subtype : subtypes) {
			String id = subtype.hasName() ? subtype.getName()
					: this.typeIds.getTypeIdResolver().idFromValueAndType(null, subtype.getType());
			Shape variant = variant(subtype.getType(), id);
			if (variant instanceof Struct struct) {
				variants.put(id, struct);
			}
			else if (variant instanceof Shape.Unbindable cannotBind) {
				unbindable.add(cannotBind);
			}
			else {
				allAreObjects = false;
			}
		}
		if (!unbindable.isEmpty()) {
			return new Shape.Unbindable(unbindable.get(0).reason(),
					unbindable.stream().flatMap((each) -> each.types().stream()).toList());
		}
		return allAreObjects ? choiceOf(variants) : this.shapes.unfollowed(this.base, NO_OBJECT,
				subtypes.stream().<Class<?>>map(NamedType::getType).toList());
	}

	private Shape choiceOf(Map<String, Struct> variants) throws JsonMappingException {
		Class<?> defaultImpl = this.typeIds.getDefaultImpl();
		Shape fallback = (defaultImpl != null && this.base.isTypeOrSuperTypeOf(defaultImpl))
				? variant(defaultImpl, null) : null;
		if (variants.isEmpty() && fallback == null) {
			return withoutSubtypes();
		}
		Shape shape = (variants.isEmpty() && fallback != null) ? fallback
				: new Shape.Choice(tag(), variants, (fallback instanceof Struct struct) ? struct : null,
						StructReader.describe(config().introspectClassAnnotations(this.base)),
						this.inclusion == As.EXTERNAL_PROPERTY);
		return (this.inclusion == As.WRAPPER_ARRAY && !(shape instanceof Shape.Unbindable)) ? new Shape.Tuple(shape)
				: shape;
	}

	private Shape withoutSubtypes() {
		JsonTypeInfo.Id mechanism = this.typeIds.getTypeIdResolver().getMechanism();
		if (mechanism == JsonTypeInfo.Id.NAME || mechanism == JsonTypeInfo.Id.SIMPLE_NAME || this.inclusion == null) {
			return new Shape.Unbindable(
					this.base.toCanonical() + " has no subtypes that Jackson knows: add @JsonSubTypes");
		}
		return this.shapes.unfollowed(this.base, "does not list its subtypes in @JsonSubTypes", List.of());
	}

	private @Nullable String tag() {
		if (this.inclusion == null || this.inclusion == As.WRAPPER_OBJECT) {
			return null;
		}
		return (this.inclusion == As.WRAPPER_ARRAY) ? ARRAY_TAG : this.typeIds.getPropertyName();
	}

	private List<NamedType> subtypes() {
		SubtypeResolver resolver = config().getSubtypeResolver();
		Collection<NamedType> known = (this.property != null && this.property.getMember() != null)
				? resolver.collectAndResolveSubtypesByTypeId(config(), this.property.getMember(), this.base)
				: resolver.collectAndResolveSubtypesByTypeId(config(),
						config().introspectClassAnnotations(this.base).getClassInfo());
		return known.stream()
			.filter((subtype) -> this.base.isTypeOrSuperTypeOf(subtype.getType())
					&& ClassUtil.isConcrete(subtype.getType()) && subtype.getType() != Object.class)
			.toList();
	}

	/**
	 * Describes a variant with its tag or its wrapper.
	 * @param id its name, or null for the variant that any unknown name stands for
	 */
	private Shape variant(Class<?> subtype, @Nullable String id) throws JsonMappingException {
		JavaType type = this.shapes.context().getTypeFactory().constructSpecializedType(this.base, subtype);
		this.shapes.checkClass(subtype);
		JsonDeserializer<?> deserializer = this.shapes.context().findContextualValueDeserializer(type, null);
		if (this.inclusion == As.WRAPPER_OBJECT || this.inclusion == As.WRAPPER_ARRAY) {
			Slot value = this.shapes.variant(type, deserializer, this.property);
			return (value.shape() instanceof Shape.Unbindable) ? value.shape() : wrap(value, id);
		}
		String tag = (this.inclusion != As.EXTERNAL_PROPERTY) ? tag() : null;
		Property tagProperty = (tag != null) ? tagProperty(tag, id) : null;
		if (deserializer instanceof BeanDeserializerBase bean) {
			boolean delegates = bean.getValueInstantiator().canCreateUsingDelegate();
			return delegates ? this.shapes.unfollowed(type, "is a variant with a delegating creator", List.of())
					: this.shapes.structs().readVariant(type, bean, tagProperty);
		}
		Shape unknown = this.shapes.unknown(type, "is read by a custom deserializer", List.of());
		if (tagProperty == null || ClassUtil.isJDKClass(subtype) || type.isEnumType()) {
			return unknown;
		}
		// The tag is known, and the other variants can still be checked.
		Struct open = new Struct(subtype.getSimpleName(), subtype, "");
		open.add(tagProperty);
		open.keepOthers(Slot.ANYTHING);
		return open;
	}

	private Struct wrap(Slot value, @Nullable String id) {
		if (this.inclusion == As.WRAPPER_OBJECT && id != null) {
			return Struct.wrapping(id, value);
		}
		Struct wrapper = new Struct(ARRAY_VALUE, null, "");
		if (this.inclusion == As.WRAPPER_OBJECT) {
			wrapper.keepOthers(value);
		}
		else {
			wrapper.add(tagProperty(ARRAY_TAG, id));
			wrapper.add(Property.synthetic(ARRAY_VALUE, value, true));
		}
		return wrapper;
	}

	private static Property tagProperty(String tag, @Nullable String id) {
		return (id != null) ? Property.synthetic(tag, Slot.of(Scalar.oneOf(JsonType.STRING, List.of(id))), true)
				: Property.synthetic(tag, Slot.ANYTHING, false);
	}

	private DeserializationConfig config() {
		return this.shapes.context().getConfig();
	}

	/** A property whose owner holds the tag that names its variant. */
	static final class TaggedProperty extends BeanProperty.Std {

		TaggedProperty(BeanPropertyDefinition definition, JavaType type) {
			super(definition.getFullName(), type, null, definition.getMutator(), definition.getMetadata());
		}

	}

}
