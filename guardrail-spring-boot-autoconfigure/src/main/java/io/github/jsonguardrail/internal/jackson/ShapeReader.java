package io.github.jsonguardrail.internal.jackson;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.AbstractDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.impl.UnsupportedTypeDeserializer;
import com.fasterxml.jackson.databind.deser.std.ReferenceTypeDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdDelegatingDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdDeserializer;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.jsontype.SubtypeResolver;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link Shape} from the deserializers that a mapper really uses, so that the
 * description cannot drift from the binding.
 */
final class ShapeReader {

	private static final Set<Class<?>> OPTIONALS = Set.of(OptionalInt.class, OptionalLong.class, OptionalDouble.class);

	private final ObjectMapper mapper;

	private final DeserializationContext context;

	private final StructReader structs;

	private final boolean infers;

	private final boolean hasKotlinModule;

	private final Warnings warnings = new Warnings();

	ShapeReader(ObjectMapper mapper) {
		this.mapper = mapper;
		this.context = ((DefaultDeserializationContext) mapper.getDeserializationContext())
			.createDummyInstance(mapper.getDeserializationConfig());
		this.hasKotlinModule = mapper.getRegisteredModuleIds()
			.stream()
			.anyMatch((id) -> id.toString().endsWith("KotlinModule"));
		this.infers = mapper.getRegisteredModuleIds().contains(InferenceModule.class.getName());
		this.structs = new StructReader(this, this.warnings);
	}

	/**
	 * Describes a whole answer, with only the constraints that are checked.
	 */
	Slot read(JavaType type, TypeUse use) {
		try {
			return this.structs.cascades().prune(slot(type, null, null, use));
		}
		catch (JsonMappingException ex) {
			return Slot.of(new Shape.Unbindable(ex.getOriginalMessage()));
		}
	}

	/**
	 * Describes a property or a parameter, and warns of what is written on it in vain.
	 * @param name the member, for a message
	 */
	Slot member(String name, JavaType type, @Nullable JsonDeserializer<?> deserializer, @Nullable BeanProperty property,
			TypeUse use) throws JsonMappingException {
		this.warnings.checkMember(name, use);
		return use.requireQuotable(slot(type, deserializer, property, use), name);
	}

	/** Takes out of a member's slot the constraints that validation does not reach. */
	Slot checkedOnly(Slot slot, String member) {
		return this.structs.cascades().prune(slot, true, member);
	}

	ObjectMapper mapper() {
		return this.mapper;
	}

	DeserializationContext context() {
		return this.context;
	}

	/** Returns whether a class is Kotlin's, and the mapper has the module for it. */
	boolean readsKotlin(Class<?> type) {
		return this.hasKotlinModule && Annotations.isKotlin(type);
	}

	List<String> warnings() {
		return this.warnings.toList();
	}

	/**
	 * Describes a value.
	 * @param type its type
	 * @param chosen its deserializer, where Jackson has chosen one already
	 * @param property the property that it is, or is inside of
	 * @param use what the source says about it
	 */
	Slot slot(JavaType type, @Nullable JsonDeserializer<?> chosen, @Nullable BeanProperty property, TypeUse use)
			throws JsonMappingException {
		this.warnings.checkClass(type.getRawClass());
		JsonDeserializer<?> deserializer = (chosen != null) ? chosen
				: this.context.findContextualValueDeserializer(type, property);

		if (deserializer instanceof ReferenceTypeDeserializer) {
			return content(type, property, use).withNullable(true);
		}
		Shape shape = shape(type, deserializer, property, use);
		boolean optional = use.isNullable() || OPTIONALS.contains(type.getRawClass());
		return new Slot(shape, optional && !Constraints.forbidNull(use.annotations()),
				Constraints.describe(use.checked(), shape), use.isCascaded(),
				type.hasRawClass(String.class) || type.hasRawClass(CharSequence.class),
				use.isVerbatim() && isQuotable(type, shape));
	}

	/**
	 * A {@code String} can always be looked for in the input. A number or a date can
	 * where the form of its JSON is known.
	 */
	private static boolean isQuotable(JavaType type, Shape shape) {
		return type.hasRawClass(String.class) || (shape instanceof Scalar scalar
				&& (scalar.meaning() == Scalar.Meaning.NUMBER || scalar.meaning() == Scalar.Meaning.DATE));
	}

	private Shape shape(JavaType type, JsonDeserializer<?> deserializer, @Nullable BeanProperty property, TypeUse use)
			throws JsonMappingException {
		TypeDeserializer typeIds = (type.getTypeHandler() != null) ? type.getTypeHandler()
				: this.context.getConfig().findTypeDeserializer(type);
		if (typeIds != null) {
			return choice(type, typeIds, property);
		}
		if (deserializer instanceof BeanDeserializerBase bean) {
			return this.structs.read(type, bean, property);
		}
		if (deserializer instanceof StdDelegatingDeserializer<?> converter) {
			JsonDeserializer<?> source = converter.getDelegatee();
			JavaType sourceType = (source instanceof StdDeserializer<?> standard) ? standard.getValueType(this.context)
					: null;
			return (sourceType != null) ? shape(sourceType, source, null, TypeUse.NONE) : new Shape.Any();
		}
		if (deserializer instanceof AbstractDeserializer) {
			return unreadable(type,
					"is abstract and has no subtypes that Jackson knows: add @JsonTypeInfo and @JsonSubTypes");
		}
		if (deserializer instanceof UnsupportedTypeDeserializer) {
			return new Shape.Unbindable(
					type.toCanonical() + " needs a Jackson module that this guardrail does not have");
		}
		LogicalType logical = deserializer.logicalType();
		if (logical == LogicalType.Map && type.isMapLikeType()) {
			return new Shape.Mapping(key(type.getKeyType(), property), content(type, property, use));
		}
		if ((logical == LogicalType.Collection || logical == LogicalType.Array) && type.isContainerType()
				&& !type.hasRawClass(char[].class)) {
			return new Shape.Sequence(content(type, property, use));
		}
		return Scalars.describe(type, deserializer, property, this.mapper);
	}

	/**
	 * Describes a map's key as a value of its type, unless it is a date that a key
	 * deserializer of the developer's reads in a form of its own.
	 */
	private Shape key(JavaType type, @Nullable BeanProperty property) throws JsonMappingException {
		Shape shape = slot(type, null, null, TypeUse.NONE).shape();
		if (shape instanceof Scalar scalar && scalar.meaning() == Scalar.Meaning.DATE) {
			Object keys = (type.getValueHandler() != null) ? type.getValueHandler()
					: this.context.findKeyDeserializer(type, property);
			return keys.getClass().getName().startsWith("com.fasterxml.jackson.") ? shape : new Shape.Any();
		}
		return shape;
	}

	/**
	 * Describes a class that lacks a creator or subtypes.
	 */
	Shape unreadable(JavaType type, String fault) {
		String obstacle = this.infers ? InferenceModule.obstacle(type.getRawClass(), this.context.getConfig()) : null;
		return new Shape.Unbindable(type.toCanonical() + " " + Objects.requireNonNullElse(obstacle, fault),
				List.of(type.getRawClass()));
	}

	private Slot content(JavaType container, @Nullable BeanProperty property, TypeUse use) throws JsonMappingException {
		JavaType content = container.getContentType();
		return slot(content, content.getValueHandler(), property, use.content(container));
	}

	private Shape choice(JavaType base, TypeDeserializer typeIds, @Nullable BeanProperty property)
			throws JsonMappingException {
		As inclusion = typeIds.getTypeInclusion();
		if (inclusion == As.WRAPPER_ARRAY || inclusion == As.EXTERNAL_PROPERTY) {
			return new Shape.Any();
		}
		// Deduction has neither an inclusion nor a tag.
		String tag = (inclusion == As.PROPERTY || inclusion == As.EXISTING_PROPERTY) ? typeIds.getPropertyName() : null;
		Map<String, Struct> variants = new LinkedHashMap<>();
		List<Shape.Unbindable> faults = new ArrayList<>();
		for (NamedType subtype : subtypes(base, property)) {
			String id = subtype.hasName() ? subtype.getName()
					: typeIds.getTypeIdResolver().idFromValueAndType(null, subtype.getType());
			Shape variant = variant(base, subtype.getType(), (tag != null) ? tagProperty(tag, id) : null);
			if (variant instanceof Struct struct) {
				variants.put(id, (inclusion == As.WRAPPER_OBJECT) ? Struct.wrapping(id, Slot.of(struct)) : struct);
			}
			else if (variant instanceof Shape.Unbindable fault) {
				faults.add(fault);
			}
			else if (faults.isEmpty()) {
				return new Shape.Any();
			}
		}
		if (!faults.isEmpty()) {
			return new Shape.Unbindable(faults.get(0).reason(),
					faults.stream().flatMap((fault) -> fault.types().stream()).toList());
		}
		Class<?> defaultImpl = typeIds.getDefaultImpl();
		Shape fallback = (defaultImpl != null && base.isTypeOrSuperTypeOf(defaultImpl))
				? variant(base, defaultImpl, (tag != null) ? Property.synthetic(tag, Slot.ANYTHING, false) : null)
				: null;
		if (variants.isEmpty()) {
			JsonTypeInfo.Id mechanism = typeIds.getTypeIdResolver().getMechanism();
			boolean byName = mechanism == JsonTypeInfo.Id.NAME || mechanism == JsonTypeInfo.Id.SIMPLE_NAME
					|| inclusion == null;
			return (fallback != null) ? fallback
					: byName ? new Shape.Unbindable(
							base.toCanonical() + " has no subtypes that Jackson knows: add @JsonSubTypes")
							: new Shape.Any();
		}
		return new Shape.Choice(tag, variants, (fallback instanceof Struct struct) ? struct : null,
				StructReader.describe(this.context.getConfig().introspectClassAnnotations(base)));
	}

	private List<NamedType> subtypes(JavaType base, @Nullable BeanProperty property) {
		DeserializationConfig config = this.context.getConfig();
		SubtypeResolver resolver = config.getSubtypeResolver();
		Collection<NamedType> known = (property != null && property.getMember() != null)
				? resolver.collectAndResolveSubtypesByTypeId(config, property.getMember(), base) : resolver
					.collectAndResolveSubtypesByTypeId(config, config.introspectClassAnnotations(base).getClassInfo());
		return known.stream()
			.filter((subtype) -> base.isTypeOrSuperTypeOf(subtype.getType()) && ClassUtil.isConcrete(subtype.getType()))
			.toList();
	}

	private Shape variant(JavaType base, Class<?> subtype, @Nullable Property tag) throws JsonMappingException {
		JavaType type = this.context.getTypeFactory().constructSpecializedType(base, subtype);
		this.warnings.checkClass(subtype);
		return (this.context.findContextualValueDeserializer(type, null) instanceof BeanDeserializerBase bean)
				? this.structs.readVariant(type, bean, tag) : new Shape.Any();
	}

	private static Property tagProperty(String tag, String id) {
		return Property.synthetic(tag, Slot.of(Scalar.oneOf(JsonType.STRING, List.of(id))), true);
	}

}
