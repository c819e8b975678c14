package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.PropertyMetadata;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.introspect.AnnotatedWithParams;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;

/**
 * Describes a class that is made from one value, as by a delegating {@code @JsonCreator}.
 * The JSON is that value's. What is written on the creator's parameter holds for it, and
 * so does what is written on the one field that keeps it, as in
 * {@code record Sku(@Verbatim String code)}.
 */
final class CreatorReader {

	private final ShapeReader shapes;

	private final Set<JavaType> inProgress = new HashSet<>();

	CreatorReader(ShapeReader shapes) {
		this.shapes = shapes;
	}

	/** Returns whether Jackson can fill a class from the properties of an object. */
	static boolean readsProperties(BeanDeserializerBase bean) {
		ValueInstantiator creator = bean.getValueInstantiator();
		return !creator.canCreateUsingDelegate()
				&& (creator.canCreateUsingDefault() || creator.canCreateFromObjectWith());
	}

	/**
	 * Returns whether to describe a class by the one value that it is made from. A class
	 * that can be made from an object too is described as that object, unless only the
	 * other creator has a {@code @Verbatim}.
	 */
	boolean describes(BeanDeserializerBase bean, @Nullable BeanProperty property) {
		if (!readsProperties(bean)) {
			return true;
		}
		ValueInstantiator creator = bean.getValueInstantiator();
		boolean hasSecondForm = creator.canCreateUsingArrayDelegate()
				|| (jsonType(creator) != null && property != null);
		return hasSecondForm && !VerbatimMembers.occursInFieldsOf(bean.handledType())
				&& parameters(creatorsOfOneValue(bean)).anyMatch(VerbatimMembers::occursIn);
	}

	private Stream<AnnotatedWithParams> creatorsOfOneValue(BeanDeserializerBase bean) {
		BeanDescription description = this.shapes.context().getConfig().introspectForCreation(bean.getValueType());
		return Stream
			.<AnnotatedWithParams>concat(description.getConstructors().stream(),
					description.getFactoryMethods().stream())
			.filter((creator) -> creator.getParameterCount() == 1);
	}

	private static Stream<Parameter> parameters(Stream<AnnotatedWithParams> creators) {
		return creators.flatMap((creator) -> Arrays.stream(((Executable) creator.getMember()).getParameters()));
	}

	/**
	 * Describes the value that a class is made from.
	 * @param outer what the source says where the class is used
	 */
	Slot read(BeanDeserializerBase bean, @Nullable BeanProperty property, TypeUse outer) throws JsonMappingException {
		JavaType type = bean.getValueType();
		ValueInstantiator creator = bean.getValueInstantiator();
		if (creator.canCreateUsingDelegate() || creator.canCreateUsingArrayDelegate()) {
			if (!this.inProgress.add(type)) {
				return Slot.of(this.shapes.unfollowed(type, "delegates to a container of itself", List.of()));
			}
			Slot slot = delegate(bean, outer);
			this.inProgress.remove(type);
			return slot;
		}
		// Jackson binds a scalar through any one-argument constructor. That suits a
		// property such as an email address. As a whole answer, such a class is an object
		// that lacks a creator.
		JsonType jsonType = jsonType(creator);
		if (jsonType == null || property == null || this.shapes.lacksKotlinModule(type.getRawClass())) {
			return Slot.of(this.shapes.withoutCreator(type));
		}
		return scalar(bean, jsonType);
	}

	private Slot delegate(BeanDeserializerBase bean, TypeUse outer) throws JsonMappingException {
		ValueInstantiator creator = bean.getValueInstantiator();
		DeserializationConfig config = this.shapes.context().getConfig();
		boolean fromArray = !creator.canCreateUsingDelegate();
		JavaType source = fromArray ? creator.getArrayDelegateType(config) : creator.getDelegateType(config);
		AnnotatedWithParams member = fromArray ? creator.getArrayDelegateCreator() : creator.getDelegateCreator();
		Class<?> type = bean.getValueType().getRawClass();
		TypeUse use = use(type, Stream.ofNullable(member), (other) -> other.isAssignableFrom(source.getRawClass()));
		BeanProperty property = new BeanProperty.Std(PropertyName.NO_NAME, source, null, member,
				PropertyMetadata.STD_OPTIONAL);
		Slot slot = this.shapes.slot(source, new BeanView(bean).delegate(fromArray), property,
				use.withVerbatim(outer.isVerbatim()));
		this.shapes.verbatimAudit().checkMember(type.getName(), use, slot);
		return slot;
	}

	private Slot scalar(BeanDeserializerBase bean, JsonType jsonType) {
		Class<?> type = bean.handledType();
		TypeUse use = use(type, creatorsOfOneValue(bean), (other) -> holds(other, jsonType));
		Scalar.Meaning meaning = Scalar.of(jsonType).meaning();
		Shape shape = new Scalar(jsonType, "", List.of(), List.of(), meaning,
				new DeserializerBinder(this.shapes.mapper(), bean));
		Slot slot = Slot.of(shape)
			.with(shape, ConstraintWording.describe(use.checked(), shape))
			.withVerbatim(use.isVerbatim() && meaning != Scalar.Meaning.OTHER);
		this.shapes.verbatimAudit().checkMember(type.getName(), use, slot);
		return slot;
	}

	/**
	 * Gathers what the creators and the class's field say of the value.
	 * @param canHold whether a parameter or a field of some class can hold the value
	 */
	private TypeUse use(Class<?> type, Stream<AnnotatedWithParams> creators, Predicate<Class<?>> canHold) {
		List<Site> sites = new ArrayList<>();
		parameters(creators).filter((parameter) -> canHold.test(parameter.getType()))
			.forEach((parameter) -> sites.add(Site.ofWriter(parameter)));
		List<Field> fields = Members.fields(type).toList();
		Field keeper = (fields.size() == 1 && canHold.test(fields.get(0).getType())) ? fields.get(0) : null;
		Set<Member> read = new HashSet<>();
		if (keeper != null) {
			read.add(keeper);
			sites.add(Site.of(keeper));
			Members.accessors(type, keeper.getName()).forEach((accessor) -> {
				read.add(accessor);
				sites.add(Site.ofAccessor(accessor));
			});
		}
		TypeUse use = TypeUse.ofMember(sites, null);
		this.shapes.constraintAudit().checkMember(type.getName(), use);
		this.shapes.jackson3Audit().checkAnnotations(type.getName(), use.annotations());
		this.shapes.verbatimAudit().checkUnread(type, read::contains);
		return use;
	}

	private static boolean holds(Class<?> declared, JsonType jsonType) {
		Class<?> type = declared.isPrimitive() ? ClassUtil.wrapperType(declared) : declared;
		return switch (jsonType) {
			case STRING -> type == String.class || type == CharSequence.class;
			case INTEGER, NUMBER -> Number.class.isAssignableFrom(type);
			case BOOLEAN -> type == Boolean.class;
		};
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

}
