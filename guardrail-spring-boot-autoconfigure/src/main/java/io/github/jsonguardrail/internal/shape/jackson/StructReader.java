package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.BuilderBasedDeserializer;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.impl.BeanAsArrayBuilderDeserializer;
import com.fasterxml.jackson.databind.deser.impl.BeanAsArrayDeserializer;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Describes a class that is bound by its properties. Each class gets one {@link Struct},
 * which is how a class can contain itself.
 */
final class StructReader {

	private final ShapeReader shapes;

	private final Map<Identity, Struct> known = new HashMap<>();

	/**
	 * The parameters that have constraints of their own, each with its property's name.
	 */
	private final Map<Parameter, String> constrainedParameters = new HashMap<>();

	/** Those parameters by the field or getter that keeps their value. */
	private final Map<Member, Parameter> parametersByAccessor = new HashMap<>();

	StructReader(ShapeReader shapes) {
		this.shapes = shapes;
	}

	/**
	 * Returns a property's use with the constraints on its constructor's or setter's
	 * parameter, where a validator can be asked for those. Kotlin puts a constraint there
	 * unless it has {@code @field:}.
	 */
	TypeUse withParameterConstraints(String name, @Nullable BeanProperty property, TypeUse use) {
		Parameter parameter = (property instanceof SettableBeanProperty) ? Members.parameter(property.getMember())
				: null;
		if (parameter == null || !Constraints.anyIn(ConstraintAudit.unseenByValidator(use))) {
			return use;
		}
		this.constrainedParameters.put(parameter, name);
		return use.and(new Site(List.of(parameter.getAnnotations()), parameter.getAnnotatedType(), true,
				NullMarking.covers(parameter.getDeclaringExecutable())));
	}

	/**
	 * Notes where the constraints of a class's parameters can be checked. The validator
	 * gets a parameter's value from the bound object, which must therefore keep it as it
	 * was given.
	 */
	private void linkConstraints(JavaType type, BeanView view, Struct struct) {
		for (SettableBeanProperty written : view.writableProperties()) {
			Property property = struct.property(written.getName());
			Parameter parameter = Members.parameter(written.getMember());
			if (property == null || parameter == null) {
				continue;
			}
			Member accessor = property.accessor();
			if (keptAs(accessor) != parameter.getType()) {
				this.shapes.constraintAudit()
					.checkKept(type.getRawClass().getName() + "." + property.javaName(), type, property.slot());
			}
			String name = this.constrainedParameters.get(parameter);
			if (name != null && accessor != null && canValidate(type.getRawClass(), parameter, accessor)) {
				this.parametersByAccessor.put(accessor, parameter);
			}
			else if (name != null) {
				this.shapes.constraintAudit().misplacedConstraint(name);
			}
		}
		// The struct also has the properties of its @JsonUnwrapped objects.
		for (Property property : struct.properties()) {
			Parameter parameter = this.parametersByAccessor.get(property.accessor());
			if (parameter != null) {
				struct.constrainBy(property.name(), parameter);
			}
		}
	}

	/** A validator passes over static methods, and a builder's setter has no object. */
	private static boolean canValidate(Class<?> type, Parameter parameter, Member accessor) {
		Executable writer = parameter.getDeclaringExecutable();
		return !Modifier.isStatic(writer.getModifiers()) && writer.getDeclaringClass().isAssignableFrom(type)
				&& MethodType.methodType(parameter.getType())
					.wrap()
					.returnType()
					.isAssignableFrom(MethodType.methodType(keptAs(accessor)).wrap().returnType());
	}

	private static Class<?> keptAs(@Nullable Member accessor) {
		if (accessor instanceof Field field) {
			return field.getType();
		}
		return (accessor instanceof Method getter) ? getter.getReturnType() : void.class;
	}

	/** Describes a class that must have something to write. */
	Shape read(JavaType declared, BeanDeserializerBase bean) throws JsonMappingException {
		Shape shape = readVariant(declared, bean, null);
		boolean isEmpty = shape instanceof Struct struct && !struct.isOpen() && new BeanView(bean).hasNoProperties();
		return isEmpty ? nothingWritable(bean.getValueType()) : shape;
	}

	/**
	 * Describes a class that may be empty, as a polymorphic type's variant can be.
	 * @param tag the property that names the variant, if it is among the class's own
	 */
	Shape readVariant(JavaType declared, BeanDeserializerBase bean, @Nullable Property tag)
			throws JsonMappingException {
		// The value type of a builder's deserializer is the builder.
		boolean built = bean instanceof BuilderBasedDeserializer || bean instanceof BeanAsArrayBuilderDeserializer;
		JavaType type = built ? declared : bean.getValueType();
		if (!CreatorReader.readsProperties(bean)) {
			return this.shapes.withoutCreator(type);
		}
		BeanView view = new BeanView(bean);
		if (view.hasNoProperties() && view.anySetter() == null
				&& Members.fields(type.getRawClass()).anyMatch((field) -> holdsData(field, view))) {
			return nothingWritable(type);
		}
		boolean asArray = bean instanceof BeanAsArrayDeserializer || bean instanceof BeanAsArrayBuilderDeserializer;
		Identity key = new Identity(type, tag,
				view.writableProperties().stream().map(SettableBeanProperty::getName).toList(),
				List.of(asArray, bean.isCaseInsensitive(), view.hasObjectId()));
		Struct struct = this.known.get(key);
		if (struct == null) {
			BeanDescription description = this.shapes.context().getConfig().introspect(type);
			struct = emptyStruct(description, view, tag);
			this.known.put(key, struct);
			BeanDescription writer = built
					? this.shapes.context().getConfig().introspectForBuilder(bean.getValueType(), description)
					: description;
			new PropertyReader(this.shapes, description, writer, struct).readAll(view, asArray);
			linkConstraints(type, view, struct);
		}
		return asArray ? new Shape.Tuple(struct) : struct;
	}

	private static Struct emptyStruct(BeanDescription description, BeanView view, @Nullable Property tag) {
		Class<?> type = description.getBeanClass();
		Struct struct = new Struct(type.getSimpleName(), type, describe(description));
		struct.tolerate(view::tolerates);
		if (view.isCaseInsensitive()) {
			struct.ignoreCase();
		}
		if (view.hasObjectId()) {
			struct.allowReferences();
		}
		if (tag != null) {
			struct.add(tag);
		}
		return struct;
	}

	private static Shape nothingWritable(JavaType type) {
		return new Shape.Unbindable(type.toCanonical()
				+ " has no writable property: make it a record, or add setters, getters or public fields,"
				+ " or @JsonAutoDetect(fieldVisibility = ANY)");
	}

	/**
	 * Tells a variant whose data would be lost from one that is only a marker.
	 */
	private static boolean holdsData(Field field, BeanView view) {
		return (field.getModifiers() & (Modifier.TRANSIENT | Modifier.FINAL)) == 0 && !field.isSynthetic()
				&& !view.tolerates(field.getName());
	}

	static String describe(BeanDescription bean) {
		Description description = bean.getClassAnnotations().get(Description.class);
		return (description != null) ? String.join(" ", description.value())
				: Objects.requireNonNullElse(bean.findClassDescription(), "");
	}

	/**
	 * One class reads differently as a variant, and under the annotations of a property
	 * that holds it, such as {@code @JsonIgnoreProperties} or {@code @JsonFormat}.
	 */
	private record Identity(JavaType type, @Nullable Property tag, List<String> properties, List<Boolean> features) {
	}

}
