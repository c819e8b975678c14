package io.github.jsonguardrail.internal.type;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.BeanAsArrayBuilderDeserializer;
import com.fasterxml.jackson.databind.deser.impl.BeanAsArrayDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.util.NameTransformer;
import dev.langchain4j.model.output.structured.Description;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a bean deserializer reads: usually a {@link Struct}, or the single value
 * that a delegating creator takes.
 */
final class StructReader {

	private final ShapeReader shapes;

	private final DeserializationContext context;

	private final boolean hasKotlinModule;

	private final Map<Key, Struct> known = new HashMap<>();

	StructReader(ShapeReader shapes, DeserializationContext context, boolean hasKotlinModule) {
		this.shapes = shapes;
		this.context = context;
		this.hasKotlinModule = hasKotlinModule;
	}

	Shape read(BeanDeserializerBase bean, @Nullable BeanProperty property) throws JsonMappingException {
		ValueInstantiator creator = bean.getValueInstantiator();
		DeserializationConfig config = this.context.getConfig();
		if (creator.canCreateUsingDelegate()) {
			return this.shapes.slot(creator.getDelegateType(config), null, null, TypeUse.NONE).shape();
		}
		if (creator.canCreateUsingDefault() || creator.canCreateFromObjectWith()) {
			Shape shape = readVariant(bean, null);
			boolean hasNothingToWrite = shape instanceof Struct struct && !struct.isOpen()
					&& new BeanView(bean).hasNoProperties();
			return hasNothingToWrite
					? new Shape.Unbindable(bean.getValueType().toCanonical()
							+ " has no writable property: make it a record, or add setters, getters or public fields")
					: shape;
		}
		if (creator.canCreateUsingArrayDelegate()) {
			return this.shapes.slot(creator.getArrayDelegateType(config), null, null, TypeUse.NONE).shape();
		}
		// Jackson takes any one-argument constructor for a scalar creator. That suits a
		// property such as an email address, but is never what a whole answer means.
		Shape.Scalar.Kind kind = scalarKind(creator);
		if (kind == null || property == null || lacksKotlinModule(bean.getValueType())) {
			return withoutCreator(bean.getValueType());
		}
		return new Shape.Scalar(kind, "", List.of(), bean);
	}

	private static Shape.Scalar.@Nullable Kind scalarKind(ValueInstantiator creator) {
		if (creator.canCreateFromString()) {
			return Shape.Scalar.Kind.STRING;
		}
		if (creator.canCreateFromDouble() || creator.canCreateFromBigDecimal()) {
			return Shape.Scalar.Kind.NUMBER;
		}
		if (creator.canCreateFromInt() || creator.canCreateFromLong() || creator.canCreateFromBigInteger()) {
			return Shape.Scalar.Kind.INTEGER;
		}
		return creator.canCreateFromBoolean() ? Shape.Scalar.Kind.BOOLEAN : null;
	}

	private Shape withoutCreator(JavaType type) {
		return new Shape.Unbindable(type.toCanonical() + (lacksKotlinModule(type)
				? " is a Kotlin class: add com.fasterxml.jackson.module:jackson-module-kotlin"
				: " has no creator: make it a record or a static class with a no-argument constructor, or add @JsonCreator"));
	}

	private boolean lacksKotlinModule(JavaType type) {
		return !this.hasKotlinModule && isKotlin(type.getRawClass());
	}

	private static boolean isKotlin(Class<?> type) {
		return Arrays.stream(type.getDeclaredAnnotations())
			.anyMatch((annotation) -> annotation.annotationType().getName().equals("kotlin.Metadata"));
	}

	/**
	 * Describes a bean as an object, which may be empty, as a polymorphic type's variant
	 * can be.
	 */
	Shape readVariant(BeanDeserializerBase bean, @Nullable Property tag) throws JsonMappingException {
		JavaType type = bean.getValueType();
		ValueInstantiator creator = bean.getValueInstantiator();
		if (!creator.canCreateUsingDefault() && !creator.canCreateFromObjectWith()) {
			return creator.canCreateUsingDelegate() ? new Shape.Any() : withoutCreator(type);
		}
		BeanView view = new BeanView(bean);
		if (view.hasIds() || bean instanceof BeanAsArrayDeserializer
				|| bean instanceof BeanAsArrayBuilderDeserializer) {
			return new Shape.Any();
		}
		List<SettableBeanProperty> writable = view.writableProperties();
		Key key = new Key(type, tag, writable.stream().map(SettableBeanProperty::getName).toList());
		Struct struct = this.known.get(key);
		if (struct != null) {
			return struct;
		}
		BeanDescription description = this.context.getConfig().introspect(type);
		struct = new Struct(type.getRawClass().getSimpleName(), describe(description), view::tolerates,
				view.hasAnySetter());
		this.known.put(key, struct);
		if (tag != null) {
			struct.add(tag);
		}
		for (SettableBeanProperty property : writable) {
			struct.add(property(description, property, struct));
		}
		if (view.hasUnwrapped()) {
			addUnwrapped(description, struct);
		}
		return struct;
	}

	private static String describe(BeanDescription bean) {
		Description description = bean.getClassAnnotations().get(Description.class);
		return (description != null) ? String.join(" ", description.value())
				: Objects.requireNonNullElse(bean.findClassDescription(), "");
	}

	private Property property(BeanDescription owner, SettableBeanProperty property, Struct struct)
			throws JsonMappingException {
		Optional<BeanPropertyDefinition> definition = owner.findProperties()
			.stream()
			.filter((candidate) -> candidate.getName().equals(property.getName()))
			.findFirst();
		String javaName = definition.map(BeanPropertyDefinition::getInternalName).orElse(property.getName());
		TypeUse use = TypeUse.of(owner.getBeanClass(), javaName, property.getMember(),
				definition.map(BeanPropertyDefinition::getGetter).orElse(null),
				this.hasKotlinModule && isKotlin(owner.getBeanClass()));
		Slot slot = this.shapes.slot(property.getType(), property.getValueDeserializer(), property, use);
		if (leadsBackTo(struct, slot.shape(), new HashSet<>())) {
			// No finite JSON could give every link of such a chain a value.
			slot = new Slot(slot.shape(), true, slot.constraints());
		}
		List<String> aliases = property.findAliases(this.context.getConfig())
			.stream()
			.map(PropertyName::getSimpleName)
			.toList();
		String description = use.description()
			.orElse(Objects.requireNonNullElse(property.getMetadata().getDescription(), ""));
		return new Property(property.getName(), aliases, javaName, slot, property.isRequired(), description);
	}

	private static boolean leadsBackTo(Struct owner, Shape shape, Set<Struct> seen) {
		return shape instanceof Struct struct && seen.add(struct) && (struct == owner || struct.properties()
			.stream()
			.anyMatch((property) -> !property.slot().nullable() && leadsBackTo(owner, property.slot().shape(), seen)));
	}

	private void addUnwrapped(BeanDescription owner, Struct struct) throws JsonMappingException {
		for (BeanPropertyDefinition definition : owner.findProperties()) {
			AnnotatedMember member = definition.getPrimaryMember();
			NameTransformer names = (member != null)
					? this.context.getAnnotationIntrospector().findUnwrappingNameTransformer(member) : null;
			if (names != null && this.shapes.slot(definition.getPrimaryType(), null, null, TypeUse.NONE)
				.shape() instanceof Struct inner) {
				List.copyOf(inner.properties())
					.forEach((property) -> struct.add(property.renamed(names.transform(property.name()))));
			}
		}
	}

	/**
	 * One class reads differently as a variant, or under a property's
	 * {@code @JsonIgnoreProperties}.
	 */
	private record Key(JavaType type, @Nullable Property tag, List<String> properties) {
	}

}
