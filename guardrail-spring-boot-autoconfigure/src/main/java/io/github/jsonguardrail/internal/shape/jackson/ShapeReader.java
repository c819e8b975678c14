package io.github.jsonguardrail.internal.shape.jackson;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.BeanProperty;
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
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link Shape} from the deserializers that a mapper really uses, so that the
 * description cannot drift from the binding. It leaves objects to {@link StructReader},
 * polymorphic types to {@link ChoiceReader}, and classes that are made from one value to
 * {@link CreatorReader}.
 */
final class ShapeReader {

	private static final Set<Class<?>> OPTIONALS = Set.of(OptionalInt.class, OptionalLong.class, OptionalDouble.class);

	private final ObjectMapper mapper;

	private final DeserializationContext context;

	private final boolean hasInferenceModule;

	private final boolean hasKotlinModule;

	private final VerbatimAudit verbatimAudit = new VerbatimAudit();

	private final ConstraintAudit constraintAudit = new ConstraintAudit();

	private final Jackson3Audit jackson3Audit = new Jackson3Audit();

	private final Set<String> warnings = new LinkedHashSet<>();

	private final Set<Class<?>> classes = new HashSet<>();

	private final StructReader structs;

	private final CreatorReader creators;

	ShapeReader(ObjectMapper mapper) {
		this.mapper = mapper;
		this.context = ((DefaultDeserializationContext) mapper.getDeserializationContext())
			.createDummyInstance(mapper.getDeserializationConfig());
		this.hasKotlinModule = mapper.getRegisteredModuleIds()
			.stream()
			.anyMatch((id) -> id.toString().endsWith("KotlinModule"));
		this.hasInferenceModule = mapper.getRegisteredModuleIds().contains(InferenceModule.class.getName());
		this.structs = new StructReader(this);
		this.creators = new CreatorReader(this);
	}

	/**
	 * Describes a whole answer.
	 */
	Slot read(JavaType type, TypeUse use) {
		try {
			this.jackson3Audit.checkValue("The output type", type);
			return slot(type, null, null, use);
		}
		catch (JsonMappingException ex) {
			return Slot.of(new Shape.Unbindable(ex.getOriginalMessage()));
		}
		catch (IllegalStateException ex) {
			throw InvalidTypeException.contradiction(type, ex);
		}
	}

	/**
	 * Describes a property or a parameter, and notes the annotations on it that would
	 * have no effect.
	 * @param name the member, for a message
	 */
	Slot member(String name, JavaType type, @Nullable JsonDeserializer<?> deserializer, @Nullable BeanProperty property,
			TypeUse use) throws JsonMappingException {
		TypeUse checked = this.structs.withParameterConstraints(name, property, use);
		this.constraintAudit.checkMember(name, checked);
		this.jackson3Audit.checkAnnotations(name, checked.annotations());
		this.jackson3Audit.checkValue(name, type);
		Slot slot = slot(type, deserializer, property, checked);
		this.verbatimAudit.checkMember(name, use, slot);
		return slot;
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
		checkClass(type.getRawClass());
		JsonDeserializer<?> deserializer = (chosen != null) ? chosen
				: this.context.findContextualValueDeserializer(type, property);
		if (deserializer instanceof ReferenceTypeDeserializer) {
			return content(type, property, use).withNullable(true);
		}
		Slot written = written(type, deserializer, property, use);
		Shape shape = written.shape();
		boolean optional = use.isNullable() || OPTIONALS.contains(type.getRawClass());
		List<String> constraints = Stream
			.concat(ConstraintWording.describe(use.checked(), shape).stream(), written.constraints().stream())
			.distinct()
			.toList();
		return new Slot(shape, optional && !Constraints.forbidNull(use.annotations()), constraints,
				use.isCascaded() && written.cascaded(),
				type.hasRawClass(String.class) || type.hasRawClass(CharSequence.class),
				written.verbatim() || (use.isVerbatim() && isQuotable(type, shape)), use.nulls(type));
	}

	/**
	 * A {@code String} can be looked for in the input whatever reads it. Any other value
	 * can where its JSON is known to be a text, a number or a date.
	 */
	private static boolean isQuotable(JavaType type, Shape shape) {
		return type.hasRawClass(String.class)
				|| (shape instanceof Scalar scalar && scalar.meaning() != Scalar.Meaning.OTHER);
	}

	/**
	 * Describes the JSON that is written for a value. Where a creator or a converter
	 * makes the value from another, as a {@code Sku} from a string, the slot describes
	 * that string, with its annotations.
	 */
	private Slot written(JavaType type, JsonDeserializer<?> deserializer, @Nullable BeanProperty property, TypeUse use)
			throws JsonMappingException {
		TypeDeserializer typeIds = (type.getTypeHandler() != null) ? type.getTypeHandler()
				: this.context.getConfig().findTypeDeserializer(type);
		if (typeIds != null) {
			return Slot.of(new ChoiceReader(this, type, typeIds, property).read());
		}
		if (deserializer instanceof BeanDeserializerBase bean) {
			return this.creators.describes(bean, property) ? madeFrom(type, this.creators.read(bean, property, use))
					: Slot.of(this.structs.read(type, bean));
		}
		if (deserializer instanceof StdDelegatingDeserializer<?> converter) {
			return converted(type, converter.getDelegatee(), property, use);
		}
		return Slot.of(shape(type, deserializer, property, use));
	}

	/** Describes a variant inside the wrapper that names it, where it has no tag. */
	Slot variant(JavaType type, JsonDeserializer<?> deserializer, @Nullable BeanProperty property)
			throws JsonMappingException {
		if (deserializer instanceof BeanDeserializerBase bean) {
			return this.creators.describes(bean, property) ? this.creators.read(bean, property, TypeUse.ANSWER)
					: Slot.of(this.structs.readVariant(type, bean, null));
		}
		return Slot.of(shape(type, deserializer, null, TypeUse.ANSWER));
	}

	private Slot converted(JavaType type, JsonDeserializer<?> source, @Nullable BeanProperty property, TypeUse use)
			throws JsonMappingException {
		JavaType sourceType = (source instanceof StdDeserializer<?> standard) ? standard.getValueType(this.context)
				: null;
		if (sourceType == null) {
			return Slot.of(unknown(type, "is read by a converter", List.of()));
		}
		if (sourceType.equals(type)) {
			return written(type, source, property, use);
		}
		this.verbatimAudit.checkHidden(type, "is read by a converter", List.of());
		// The validator gets only what the converter returns, and never its source.
		return madeFrom(type, slot(sourceType, source, property, TypeUse.UNCHECKED.withVerbatim(use.isVerbatim())));
	}

	/** Returns the slot of the value that a creator or a converter makes a type from. */
	private Slot madeFrom(JavaType type, Slot source) {
		this.constraintAudit.checkKept(type.toCanonical(), type, source);
		return source;
	}

	private Shape shape(JavaType type, JsonDeserializer<?> deserializer, @Nullable BeanProperty property, TypeUse use)
			throws JsonMappingException {
		if (deserializer instanceof AbstractDeserializer) {
			return unreadable(type,
					"is abstract and has no subtypes that Jackson knows: add @JsonTypeInfo and @JsonSubTypes");
		}
		if (deserializer instanceof UnsupportedTypeDeserializer) {
			return new Shape.Unbindable(type.toCanonical() + " needs a Jackson module that this guardrail does not have"
					+ remedyForMissingModule(type.getRawClass()));
		}
		LogicalType logical = deserializer.logicalType();
		if (logical == LogicalType.Map && type.isMapLikeType()) {
			return new Shape.Mapping(key(type.getKeyType(), property), content(type, property, use));
		}
		if ((logical == LogicalType.Collection || logical == LogicalType.Array) && type.isContainerType()
				&& !type.hasRawClass(char[].class)) {
			return new Shape.Sequence(content(type, property, use));
		}
		Shape scalar = Scalars.describe(type, deserializer, property, this.mapper);
		if (!type.isEnumType()) {
			this.verbatimAudit.checkHidden(type, "is read by a custom deserializer", List.of());
		}
		return scalar;
	}

	private static String remedyForMissingModule(Class<?> type) {
		return switch (type.getPackageName()) {
			case "java.time" -> ": pass jackson-datatype-jsr310's JavaTimeModule to the builder's addModule";
			case "java.util" -> ": pass jackson-datatype-jdk8's Jdk8Module to the builder's addModule";
			default -> "";
		};
	}

	private Slot content(JavaType container, @Nullable BeanProperty property, TypeUse use) throws JsonMappingException {
		JavaType content = container.getContentType();
		return slot(content, content.getValueHandler(), property, use.content(container));
	}

	/**
	 * Describes a map's key as a value of its type, unless a key deserializer of the
	 * developer's reads it in a form of its own.
	 */
	private Shape key(JavaType type, @Nullable BeanProperty property) throws JsonMappingException {
		this.verbatimAudit.checkHidden(type, "is a map's key", List.of());
		Shape shape = slot(type, null, null, TypeUse.ANSWER).shape();
		if (shape instanceof Scalar scalar && !scalar.isFreeText() && scalar.constants().isEmpty()) {
			Object keys = (type.getValueHandler() != null) ? type.getValueHandler()
					: this.context.findKeyDeserializer(type, property);
			return NumberLimit.behindLimit(keys).getClass().getName().startsWith("com.fasterxml.jackson.") ? shape
					: new Shape.Any();
		}
		return shape;
	}

	/**
	 * Describes a class that lacks a creator or subtypes.
	 */
	private Shape unreadable(JavaType type, String reason) {
		String obstacle = this.hasInferenceModule
				? InferenceModule.obstacle(type.getRawClass(), this.context.getConfig()) : null;
		return new Shape.Unbindable(type.toCanonical() + " " + Objects.requireNonNullElse(obstacle, reason),
				List.of(type.getRawClass()));
	}

	/** Describes a class that Jackson has no way to create. */
	Shape withoutCreator(JavaType type) {
		if (lacksKotlinModule(type.getRawClass())) {
			return new Shape.Unbindable(
					type.toCanonical() + " is a Kotlin class: add com.fasterxml.jackson.module:jackson-module-kotlin");
		}
		return unreadable(type,
				"has no creator: make it a record or a static class with a no-argument constructor, or add @JsonCreator");
	}

	/**
	 * Describes a type that the application's own code reads, so that its JSON is not
	 * known.
	 * @param cause follows the type's name in a message, as "is read by a converter" does
	 * @param subtypes classes that the type is known to stand for
	 */
	Shape unknown(JavaType type, String cause, Collection<Class<?>> subtypes) {
		this.verbatimAudit.checkHidden(type, cause, subtypes);
		return new Shape.Any();
	}

	/**
	 * Describes a type that Jackson itself binds, but in a form that no shape can
	 * describe. Unlike with {@link #unknown}, Jackson may coerce the values inside, so
	 * {@code strict} cannot be used on it.
	 */
	Shape unfollowed(JavaType type, String cause, Collection<Class<?>> subtypes) {
		this.verbatimAudit.checkHidden(type, cause, subtypes);
		return new Shape.Any(type.toCanonical() + " " + cause);
	}

	/** Notes the annotations on a class itself that would have no effect. */
	void checkClass(Class<?> type) {
		if (!ClassUtil.isJDKClass(type) && !type.isPrimitive() && !type.isArray() && this.classes.add(type)) {
			this.constraintAudit.checkClass(type);
			this.jackson3Audit.checkClass(type);
			this.verbatimAudit.checkClass(type);
		}
	}

	/** Returns whether a class is Kotlin's, and the mapper has the module for it. */
	boolean readsKotlin(Class<?> type) {
		return this.hasKotlinModule && Annotations.isKotlin(type);
	}

	boolean lacksKotlinModule(Class<?> type) {
		return !this.hasKotlinModule && Annotations.isKotlin(type);
	}

	ObjectMapper mapper() {
		return this.mapper;
	}

	DeserializationContext context() {
		return this.context;
	}

	StructReader structs() {
		return this.structs;
	}

	VerbatimAudit verbatimAudit() {
		return this.verbatimAudit;
	}

	ConstraintAudit constraintAudit() {
		return this.constraintAudit;
	}

	Jackson3Audit jackson3Audit() {
		return this.jackson3Audit;
	}

	void warn(String warning) {
		this.warnings.add(warning);
	}

	List<String> warnings() {
		return List.copyOf(this.warnings);
	}

	IgnoredAnnotations ignored() {
		return new IgnoredAnnotations(this.verbatimAudit.errors(), this.constraintAudit.errors(),
				this.jackson3Audit.errors());
	}

}
