package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.deser.SettableAnyProperty;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.impl.ObjectIdValueProperty;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.util.NameTransformer;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the {@link Struct} of one class, from its deserializer's properties and from
 * what is written on their fields, accessors and parameters.
 */
final class PropertyReader {

	private final ShapeReader shapes;

	private final BeanDescription owner;

	/** The class that has the setters, which is the builder where there is one. */
	private final BeanDescription writer;

	private final Class<?> type;

	private final Struct struct;

	/** The names of the fields and methods whose annotations have been read. */
	private final Set<String> readMembers = new HashSet<>();

	PropertyReader(ShapeReader shapes, BeanDescription owner, BeanDescription writer, Struct struct) {
		this.shapes = shapes;
		this.owner = owner;
		this.writer = writer;
		this.type = owner.getBeanClass();
		this.struct = struct;
	}

	/**
	 * Adds all that a deserializer reads.
	 * @param asArray whether the values are told apart by their positions
	 */
	void readAll(BeanView view, boolean asArray) throws JsonMappingException {
		this.shapes.checkClass(this.writer.getBeanClass());
		Defaults defaults = new Defaults(this.shapes.mapper(), view, asArray);
		for (SettableBeanProperty property : asArray ? view.allProperties() : view.writableProperties()) {
			add(property, defaults);
		}
		if (view.hasExternalTags()) {
			addExternallyTagged();
		}
		if (view.hasUnwrapped()) {
			addUnwrapped();
		}
		SettableAnyProperty anySetter = view.anySetter();
		if (anySetter != null) {
			this.struct.keepOthers(others(anySetter));
		}
		if (this.writer == this.owner && !view.hasNoProperties()) {
			UnfilledFields.warning(this.owner, this.struct, view).ifPresent(this.shapes::warn);
		}
		this.shapes.verbatimAudit()
			.checkUnread(this.type,
					(member) -> this.readMembers.contains(member.getName()) || view.isIgnored(member.getName()));
	}

	private void add(SettableBeanProperty property, Defaults defaults) throws JsonMappingException {
		if (property instanceof ObjectIdValueProperty) {
			// Only an object that another refers to needs its id.
			Slot id = this.shapes.slot(property.getType(), null, null, TypeUse.UNCHECKED);
			this.struct.add(Property.synthetic(property.getName(), id.withNullable(true), false));
			return;
		}
		Property described = property(property, property.getValueDeserializer());
		if (property.getMetadata().getValueNulls() == Nulls.AS_EMPTY) {
			// The developer has said what stands for null, even if that is 0.
			described = described.with(described.slot().withNulls(Slot.Nulls.ACCEPTED));
		}
		Property read = described;
		boolean hasKotlinDefault = hasKotlinDefault(property.getMember(), read.javaName());
		this.struct.add(read.withDefault(() -> hasKotlinDefault || defaults.hasOneFor(read)));
	}

	private boolean hasKotlinDefault(@Nullable AnnotatedMember member, String javaName) {
		if (!isKotlin()) {
			return false;
		}
		return (member instanceof AnnotatedParameter parameter)
				? this.shapes.readsKotlin(this.type)
						&& KotlinTypes.hasDefault((Executable) parameter.getMember(), parameter.getIndex())
				: KotlinTypes.isInitialized(this.type, javaName);
	}

	/**
	 * A Kotlin class whose properties all have defaults binds without Kotlin's module.
	 */
	private boolean isKotlin() {
		return this.shapes.readsKotlin(this.type) || Annotations.hasKotlinTypes(this.type);
	}

	/** Adds each property whose variant is named by a tag beside it, and that tag. */
	private void addExternallyTagged() throws JsonMappingException {
		MemberAnnotations jackson = new MemberAnnotations(this.shapes.context());
		for (BeanPropertyDefinition definition : this.writer.findProperties()) {
			AnnotatedMember member = definition.getMutator();
			JavaType valueType = (member != null) ? jackson.refinedType(member, definition.getPrimaryType()) : null;
			if (valueType != null && valueType.getTypeHandler() instanceof TypeDeserializer typeIds
					&& typeIds.getTypeInclusion() == As.EXTERNAL_PROPERTY) {
				Property value = property(new ChoiceReader.TaggedProperty(definition, valueType), null);
				// Where the class has the tag as a property of its own, this adds
				// nothing.
				this.struct.add(Property.synthetic(typeIds.getPropertyName(), tagOf(value.slot()), false));
				this.struct.add(value);
			}
		}
	}

	private static Slot tagOf(Slot value) {
		if (!(value.shape() instanceof Shape.Choice choice) || choice.fallback() != null) {
			return Slot.ANYTHING;
		}
		Shape names = Scalar.oneOf(Scalar.JsonType.STRING, List.copyOf(choice.variants().keySet()));
		return Slot.of(names).withNullable(value.nullable());
	}

	private Property property(BeanProperty property, @Nullable JsonDeserializer<?> deserializer)
			throws JsonMappingException {
		Optional<BeanPropertyDefinition> definition = definition(this.owner, BeanPropertyDefinition::getName,
				property.getName());
		String javaName = definition
			.or(() -> definition(this.writer, BeanPropertyDefinition::getName, property.getName()))
			.map(BeanPropertyDefinition::getInternalName)
			.orElse(property.getName());
		Field field = Members.field(this.type, javaName);
		Method getter = definition.or(() -> definition(this.owner, BeanPropertyDefinition::getInternalName, javaName))
			.map(BeanPropertyDefinition::getGetter)
			.map(AnnotatedMethod::getAnnotated)
			.orElse(null);
		// Jackson's view of the annotations has those of a mix-in too.
		TypeUse use = use(javaName, field, getter, Members.parameter(property.getMember()))
			.withVerbatim(property.getAnnotation(Verbatim.class) != null);
		Slot slot = this.shapes.member(name(javaName), property.getType(), deserializer, property, use);
		List<String> aliases = property.findAliases(this.shapes.context().getConfig())
			.stream()
			.map(PropertyName::getSimpleName)
			.toList();
		String description = Annotations.description(use.annotations())
			.orElse(Objects.requireNonNullElse(property.getMetadata().getDescription(), ""));
		return new Property(property.getName(), aliases, javaName, leadsBackHere(slot) ? slot.withNullable(true) : slot,
				property.isRequired(), description, (field != null) ? field : getter);
	}

	/**
	 * A class that holds itself, as a linked list's node does, must be allowed a null
	 * there: no finite JSON could give every link a value.
	 */
	private boolean leadsBackHere(Slot slot) {
		Function<Shape, List<Shape>> links = (shape) -> (shape instanceof Shape.Tuple) ? shape.children()
				: shape.shapesOf((link) -> !link.slot().nullable());
		return slot.shape() == this.struct || slot.shape().descendants(links).contains(this.struct);
	}

	private TypeUse use(String javaName, @Nullable Field field, @Nullable Method getter,
			@Nullable Parameter parameter) {
		List<Site> sites = new ArrayList<>();
		this.readMembers.add(javaName);
		if (field != null) {
			sites.add(Site.of(field));
		}
		if (getter != null) {
			this.readMembers.add(getter.getName());
			sites.add(Site.ofAccessor(getter));
			Members.overriddenBy(getter, this.type)
				.map(Site::ofAccessor)
				.filter(PropertyReader::declaresCheck)
				.forEach(sites::add);
		}
		// Jackson does not know a fluent accessor, such as text() of a class that is no
		// record.
		Members.accessors(this.type, javaName)
			.filter((accessor) -> !accessor.equals(getter) && VerbatimMembers.isMarked(accessor))
			.forEach((accessor) -> {
				this.readMembers.add(accessor.getName());
				sites.add(Site.ofAccessor(accessor));
			});
		if (parameter != null) {
			sites.add(Site.ofWriter(parameter));
		}
		return TypeUse.ofMember(sites, isKotlin() ? KotlinTypes.ofProperty(this.type, javaName) : null);
	}

	/**
	 * An accessor inherits the checks of one that it overrides, but not its nullness. So
	 * an overridden accessor counts only where it declares a check.
	 */
	private static boolean declaresCheck(Site site) {
		List<Annotation> annotations = site.everyAnnotation();
		return Annotations.anyVerbatim(annotations) || annotations.stream().anyMatch(Constraints::isForValidator);
	}

	private void addUnwrapped() throws JsonMappingException {
		for (BeanPropertyDefinition definition : this.owner.findProperties()) {
			AnnotatedMember member = definition.getPrimaryMember();
			NameTransformer names = (member != null)
					? this.shapes.context().getAnnotationIntrospector().findUnwrappingNameTransformer(member) : null;
			if (names != null) {
				addUnwrapped(definition, names);
			}
		}
	}

	private void addUnwrapped(BeanPropertyDefinition definition, NameTransformer names) throws JsonMappingException {
		String javaName = definition.getInternalName();
		AnnotatedMethod getter = definition.getGetter();
		TypeUse use = use(javaName, Members.field(this.type, javaName), (getter != null) ? getter.getAnnotated() : null,
				null);
		Slot slot = this.shapes.member(name(javaName), definition.getPrimaryType(), null, null, use);
		if (slot.shape() instanceof Struct inner) {
			List.copyOf(inner.properties())
				.forEach((property) -> this.struct.add(property.renamed(names.transform(property.name()))));
			Slot others = inner.others();
			if (others != null) {
				this.struct.keepOthers(others);
			}
		}
	}

	/**
	 * Describes the values that a {@code @JsonAnySetter} takes. The annotation stands on
	 * a map or on a method. A method is assumed to fill the one map of the class that is
	 * no property, so that the annotations on that map count.
	 */
	private Slot others(SettableAnyProperty anySetter) throws JsonMappingException {
		AnnotatedMember member = anySetter.getProperty().getMember();
		Field field = (member.getMember() instanceof Field own) ? own : spareMap();
		List<Site> mapSites = new ArrayList<>();
		if (field != null) {
			this.readMembers.add(field.getName());
			mapSites.add(Site.of(field));
		}
		if (member instanceof AnnotatedParameter) {
			mapSites.add(Site.ofWriter(Objects.requireNonNull(Members.parameter(member))));
		}
		TypeUse map = TypeUse.ofMember(mapSites, null);
		TypeUse values = map.content(this.shapes.context().constructType(Map.class));
		if (member instanceof AnnotatedMethod method) {
			Parameter[] parameters = method.getAnnotated().getParameters();
			values = values.and(Site.ofWriter(parameters[1]));
			this.shapes.verbatimAudit().checkKey(name(method.getName()), parameters[0]);
		}
		String name = name((field != null) ? field.getName() : member.getName());
		Slot slot = this.shapes.member(name, anySetter.getType(), null, anySetter.getProperty(), values);
		this.shapes.verbatimAudit().checkMember(name, map, slot);
		return (slot.shape() instanceof Shape.Any) ? slot.withNullable(true) : slot;
	}

	private @Nullable Field spareMap() {
		List<Field> maps = Members.fields(this.type)
			.filter((field) -> Map.class.isAssignableFrom(field.getType())
					&& !this.readMembers.contains(field.getName()))
			.toList();
		return (maps.size() == 1) ? maps.get(0) : null;
	}

	private String name(String member) {
		return this.type.getName() + "." + member;
	}

	private static Optional<BeanPropertyDefinition> definition(BeanDescription bean,
			Function<BeanPropertyDefinition, String> naming, String name) {
		return bean.findProperties().stream().filter((candidate) -> naming.apply(candidate).equals(name)).findFirst();
	}

}
