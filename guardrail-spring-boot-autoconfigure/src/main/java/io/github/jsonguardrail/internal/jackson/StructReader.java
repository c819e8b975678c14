package io.github.jsonguardrail.internal.jackson;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.StreamSupport;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.BuilderBasedDeserializer;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.BeanAsArrayBuilderDeserializer;
import com.fasterxml.jackson.databind.deser.impl.BeanAsArrayDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.util.NameTransformer;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a bean deserializer reads: usually a {@link Struct}, or the single value
 * that a delegating creator takes.
 */
final class StructReader {

	private final ShapeReader shapes;

	private final DeserializationContext context;

	private final Map<Identity, Struct> known = new HashMap<>();

	private final Set<Struct> constrained = new HashSet<>();

	private final Warnings warnings;

	StructReader(ShapeReader shapes, Warnings warnings) {
		this.warnings = warnings;
		this.shapes = shapes;
		this.context = shapes.context();
	}

	Cascades cascades() {
		return new Cascades(this.constrained, this.warnings);
	}

	Shape read(JavaType declared, BeanDeserializerBase bean, @Nullable BeanProperty property)
			throws JsonMappingException {
		ValueInstantiator creator = bean.getValueInstantiator();
		DeserializationConfig config = this.context.getConfig();
		if (creator.canCreateUsingDelegate()) {
			return this.shapes.slot(creator.getDelegateType(config), null, null, TypeUse.NONE).shape();
		}
		if (creator.canCreateUsingDefault() || creator.canCreateFromObjectWith()) {
			Shape shape = readVariant(declared, bean, null);
			boolean hasNothingToWrite = shape instanceof Struct struct && !struct.isOpen()
					&& new BeanView(bean).hasNoProperties();
			return hasNothingToWrite ? nothingWritable(bean.getValueType()) : shape;
		}
		if (creator.canCreateUsingArrayDelegate()) {
			return this.shapes.slot(creator.getArrayDelegateType(config), null, null, TypeUse.NONE).shape();
		}
		// Jackson takes any one-argument constructor for a scalar creator. That suits a
		// property such as an email address, but is never what a whole answer means.
		JsonType jsonType = jsonType(creator);
		if (jsonType == null || property == null || lacksKotlinModule(bean.getValueType())) {
			return withoutCreator(bean.getValueType());
		}
		return new Shape.Scalar(jsonType, "", List.of(), List.of(), Shape.Scalar.Meaning.OTHER,
				new DeserializerBinder(this.shapes.mapper(), bean));
	}

	private static Shape nothingWritable(JavaType type) {
		return new Shape.Unbindable(type.toCanonical()
				+ " has no writable property: make it a record, or add setters, getters or public fields,"
				+ " or @JsonAutoDetect(fieldVisibility = ANY)");
	}

	private static @Nullable JsonType jsonType(ValueInstantiator creator) {
		if (creator.canCreateFromString()) {
			return JsonType.STRING;
		}
		if (creator.canCreateFromDouble() || creator.canCreateFromBigDecimal()) {
			return JsonType.NUMBER;
		}
		if (creator.canCreateFromInt() || creator.canCreateFromLong() || creator.canCreateFromBigInteger()) {
			return JsonType.INTEGER;
		}
		return creator.canCreateFromBoolean() ? JsonType.BOOLEAN : null;
	}

	private Shape withoutCreator(JavaType type) {
		if (lacksKotlinModule(type)) {
			return new Shape.Unbindable(
					type.toCanonical() + " is a Kotlin class: add com.fasterxml.jackson.module:jackson-module-kotlin");
		}
		return this.shapes.unreadable(type,
				"has no creator: make it a record or a static class with a no-argument constructor, or add @JsonCreator");
	}

	private boolean lacksKotlinModule(JavaType type) {
		return Annotations.isKotlin(type.getRawClass()) && !this.shapes.readsKotlin(type.getRawClass());
	}

	/**
	 * Describes a bean as an object, which may be empty, as a polymorphic type's variant
	 * can be.
	 */
	Shape readVariant(JavaType declared, BeanDeserializerBase bean, @Nullable Property tag)
			throws JsonMappingException {
		// The value type of a builder's deserializer is the builder.
		boolean built = bean instanceof BuilderBasedDeserializer;
		JavaType type = built ? declared : bean.getValueType();
		ValueInstantiator creator = bean.getValueInstantiator();
		if (!creator.canCreateUsingDefault() && !creator.canCreateFromObjectWith()) {
			return creator.canCreateUsingDelegate() ? new Shape.Any() : withoutCreator(type);
		}
		BeanView view = new BeanView(bean);
		if (view.hasIds() || bean instanceof BeanAsArrayDeserializer
				|| bean instanceof BeanAsArrayBuilderDeserializer) {
			return new Shape.Any();
		}
		if (view.hasNoProperties() && !view.hasAnySetter()
				&& TypeUse.fields(type.getRawClass()).anyMatch((field) -> holdsData(field, view))) {
			return nothingWritable(type);
		}
		List<SettableBeanProperty> writable = view.writableProperties();
		Identity key = new Identity(type, tag, writable.stream().map(SettableBeanProperty::getName).toList(),
				bean.isCaseInsensitive());
		Struct struct = this.known.get(key);
		if (struct != null) {
			return struct;
		}
		BeanDescription description = this.context.getConfig().introspect(type);
		struct = new Struct(type.getRawClass().getSimpleName(), type.getRawClass(), describe(description));
		struct.tolerate(view::tolerates);
		if (view.hasAnySetter()) {
			struct.keepOthers(Slot.ANYTHING);
		}
		if (bean.isCaseInsensitive()) {
			struct.ignoreCase();
		}
		this.known.put(key, struct);
		if (tag != null) {
			struct.add(tag);
		}
		BeanDescription writer = built ? this.context.getConfig().introspectForBuilder(bean.getValueType(), description)
				: description;
		this.warnings.checkClass(writer.getBeanClass());
		for (SettableBeanProperty property : writable) {
			struct.add(property(description, writer, property, struct));
		}
		if (hasConstraints(description.getClassInfo())) {
			this.constrained.add(struct);
		}
		if (view.hasUnwrapped()) {
			addUnwrapped(description, struct);
		}
		if (!built && !view.hasNoProperties()) {
			this.warnings.checkFields(description, struct, view);
		}
		return struct;
	}

	/**
	 * Tells a variant whose data would be lost from one that is only a marker.
	 */
	private static boolean holdsData(Field field, BeanView view) {
		return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT | Modifier.FINAL)) == 0
				&& !field.isSynthetic() && !view.tolerates(field.getName());
	}

	/**
	 * Looks for the constraints that belong to no property: on the class, or on a
	 * computed getter.
	 */
	private static boolean hasConstraints(AnnotatedClass type) {
		return Constraints.anyIn(List.of(type.getRawType().getAnnotations()))
				|| StreamSupport.stream(type.memberMethods().spliterator(), false)
					.anyMatch((method) -> method.getParameterCount() == 0
							&& Constraints.anyIn(List.of(method.getAnnotated().getAnnotations())));
	}

	static String describe(BeanDescription bean) {
		Description description = bean.getClassAnnotations().get(Description.class);
		return (description != null) ? String.join(" ", description.value())
				: Objects.requireNonNullElse(bean.findClassDescription(), "");
	}

	private Property property(BeanDescription owner, BeanDescription writer, SettableBeanProperty property,
			Struct struct) throws JsonMappingException {
		Class<?> type = owner.getBeanClass();
		Optional<BeanPropertyDefinition> definition = definition(owner, BeanPropertyDefinition::getName,
				property.getName());
		String javaName = definition.or(() -> definition(writer, BeanPropertyDefinition::getName, property.getName()))
			.map(BeanPropertyDefinition::getInternalName)
			.orElse(property.getName());
		Field field = TypeUse.field(type, javaName);
		Method getter = definition.or(() -> definition(owner, BeanPropertyDefinition::getInternalName, javaName))
			.map(BeanPropertyDefinition::getGetter)
			.map(AnnotatedMethod::getAnnotated)
			.orElse(null);
		TypeUse use = TypeUse.of(field, getter, parameter(property.getMember()),
				this.shapes.readsKotlin(type) ? KotlinTypes.ofProperty(type, javaName) : null);
		String member = type.getName() + "." + javaName;

		if (Constraints.anyIn(use.everyAnnotation(TypeUse.Site::checked))) {
			this.constrained.add(struct);
		}
		Slot slot = this.shapes.member(member, property.getType(), property.getValueDeserializer(), property, use);
		if (slot.shape() == struct || slot.shape()
			.descendants((shape) -> shape.shapesOf((link) -> !link.slot().nullable()))
			.contains(struct)) {
			// No finite JSON could give every link of such a chain a value.
			slot = slot.withNullable(true);
		}
		List<String> aliases = property.findAliases(this.context.getConfig())
			.stream()
			.map(PropertyName::getSimpleName)
			.toList();
		String description = TypeUse.description(use.annotations())
			.orElse(Objects.requireNonNullElse(property.getMetadata().getDescription(), ""));
		return new Property(property.getName(), aliases, javaName, slot, property.isRequired(), description,
				(field != null) ? field : getter);
	}

	private static Optional<BeanPropertyDefinition> definition(BeanDescription bean,
			Function<BeanPropertyDefinition, String> naming, String name) {
		return bean.findProperties().stream().filter((candidate) -> naming.apply(candidate).equals(name)).findFirst();
	}

	private static @Nullable Parameter parameter(@Nullable AnnotatedMember writer) {
		int index = (writer instanceof AnnotatedParameter creator) ? creator.getIndex() : 0;
		return (writer != null && writer.getMember() instanceof Executable owner && index < owner.getParameterCount())
				? owner.getParameters()[index] : null;
	}

	private void addUnwrapped(BeanDescription owner, Struct struct) throws JsonMappingException {
		for (BeanPropertyDefinition definition : owner.findProperties()) {
			AnnotatedMember member = definition.getPrimaryMember();
			NameTransformer names = (member != null)
					? this.context.getAnnotationIntrospector().findUnwrappingNameTransformer(member) : null;
			if (names == null) {
				continue;
			}
			AnnotatedMethod getter = definition.getGetter();
			TypeUse use = TypeUse.of(TypeUse.field(owner.getBeanClass(), definition.getInternalName()),
					(getter != null) ? getter.getAnnotated() : null, null, null);
			Slot slot = this.shapes.slot(definition.getPrimaryType(), null, null, use);
			if (!slot.cascaded()) {
				slot = cascades().prune(slot, true,
						owner.getBeanClass().getName() + "." + definition.getInternalName());
			}
			if (slot.shape() instanceof Struct inner) {
				List.copyOf(inner.properties())
					.forEach((property) -> struct.add(property.renamed(names.transform(property.name()))));
				if (this.constrained.contains(inner)) {
					this.constrained.add(struct);
				}
			}
		}
	}

	/**
	 * One class reads differently as a variant, or under a property's
	 * {@code @JsonIgnoreProperties}.
	 */
	private record Identity(JavaType type, @Nullable Property tag, List<String> properties, boolean ignoresCase) {
	}

}
