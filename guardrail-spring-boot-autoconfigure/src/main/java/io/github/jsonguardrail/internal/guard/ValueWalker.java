package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.shape.jackson.ReachableTypes;
import org.jspecify.annotations.Nullable;

/**
 * Visits a bound value and the objects in it: the elements of containers, and the
 * properties that a model writes. It follows the value and not its JSON, which a creator,
 * a converter or a subclass of the guardrail may have reshaped. Thread-safe.
 */
final class ValueWalker {

	private static final TypeFactory TYPES = TypeFactory.defaultInstance();

	private final JavaType type;

	private final Shape shape;

	private final Map<Class<?>, Struct> structs = new HashMap<>();

	private final Map<Owner, List<Link>> links = new ConcurrentHashMap<>();

	/**
	 * Creates a walker.
	 * @param type the declared type of the whole value
	 * @param shape its JSON
	 */
	ValueWalker(JavaType type, Shape shape) {
		this.type = type;
		this.shape = shape;
		Slot.of(shape).selfAndInner().flatMap((slot) -> variants(slot.shape())).forEach((inner) -> {
			if (inner instanceof Struct struct && struct.type() != null) {
				this.structs.putIfAbsent(struct.type(), struct);
			}
		});
	}

	private static Stream<Shape> variants(Shape shape) {
		if (shape instanceof Shape.Choice choice) {
			return Stream.concat(choice.children().stream(), Stream.ofNullable(choice.fallback()));
		}
		return (shape instanceof Shape.Tuple tuple) ? variants(tuple.fields()) : Stream.of(shape);
	}

	/** Returns the classes that are bound by their properties. */
	Set<Class<?>> classes() {
		return this.structs.keySet();
	}

	/**
	 * Shows each value to a visitor, an object before what it holds.
	 * @param intoProperties whether to go beyond the whole value and its elements
	 * @param visitor returns whether the walk goes on
	 */
	void walk(Object root, boolean intoProperties, Predicate<Value> visitor) {
		// With @JsonIdentityInfo, objects can form a cycle, or a chain of any length.
		Set<Object> entered = Collections.newSetFromMap(new IdentityHashMap<>());
		Deque<Iterator<Value>> open = new ArrayDeque<>();
		open.push(List.of(new Value(root, this.type, new Place(JsonPath.ROOT, this.shape), null, false)).iterator());
		while (!open.isEmpty()) {
			if (!open.element().hasNext()) {
				open.pop();
				continue;
			}
			Value value = open.element().next();
			if (!visitor.test(value)) {
				return;
			}
			List<Link> inside = intoProperties ? linksOf(value) : List.of();
			if (!inside.isEmpty() && entered.add(value.object())) {
				open.push(inside.stream().map((link) -> link.follow(value)).filter(Objects::nonNull).iterator());
			}
			if (isContainer(value.object())) {
				open.push(elements(value).filter(Objects::nonNull).iterator());
			}
		}
	}

	private static boolean isContainer(Object value) {
		return value instanceof Collection || value instanceof Map || value instanceof Optional
				|| value.getClass().isArray();
	}

	private static Stream<@Nullable Value> elements(Value container) {
		Object object = container.object();
		Place place = container.place();
		if (object instanceof Optional<?> optional) {
			return optional.stream()
				.map((content) -> new Value(content, container.type().containedTypeOrUnknown(0), place,
						container.slot(), container.nested()));
		}
		if (object instanceof Map<?, ?> map) {
			return map.entrySet()
				.stream()
				.map((entry) -> container.element(entry.getValue(), String.valueOf(entry.getKey()), -1));
		}
		if (object instanceof Collection<?> collection) {
			Object[] elements = collection.toArray();
			return IntStream.range(0, elements.length)
				.mapToObj((i) -> container.element(elements[i], null, (object instanceof List) ? i : -1));
		}
		return IntStream.range(0, Array.getLength(object))
			.mapToObj((i) -> container.element(Array.get(object, i), null, i));
	}

	/** Returns the JSON object that a value was bound from, where that is known. */
	@Nullable Struct structOf(Value value) {
		// The properties of a @JsonUnwrapped object are among those of its owner.
		return (value.place().shape() instanceof Struct here
				&& here.properties().stream().anyMatch((property) -> belongsTo(property, value.object().getClass())))
						? here : this.structs.get(value.object().getClass());
	}

	/** Returns whether one of a value's own elements or properties is null. */
	boolean holdsNull(Value value) {
		Object object = value.object();
		if (isContainer(object)) {
			return elements(value).anyMatch(Objects::isNull);
		}
		Struct struct = structOf(value);
		return struct != null
				&& struct.properties().stream().anyMatch((property) -> property.readFrom(object, object) == null);
	}

	private static boolean belongsTo(Property property, Class<?> type) {
		return property.accessor() != null && property.accessor().getDeclaringClass().isAssignableFrom(type);
	}

	private List<Link> linksOf(Value value) {
		Class<?> actual = value.object().getClass();
		if (ClassUtil.isJDKClass(actual) || actual.isArray()) {
			return List.of();
		}
		JavaType owner = value.type().hasRawClass(actual) ? value.type() : TYPES.constructType(actual);
		return this.links.computeIfAbsent(new Owner(owner, structOf(value)), this::findLinks);
	}

	private List<Link> findLinks(Owner owner) {
		Class<?> raw = owner.type().getRawClass();
		List<Property> properties = (owner.struct() != null) ? owner.struct().properties() : List.of();
		List<Link> found = new ArrayList<>();
		properties.stream()
			.filter((property) -> belongsTo(property, raw))
			.forEach((property) -> found.add(Link.of(owner.type(), property, property.slot())));
		List<Field> fields = ReachableTypes.dataFields(raw).toList();
		for (Field field : fields) {
			Link link = Link.of(owner.type(),
					new Property("", List.of(), field.getName(), Slot.ANYTHING, false, "", field), null);
			boolean isProperty = properties.stream()
				.anyMatch((property) -> belongsTo(property, raw) && property.javaName().equals(field.getName()));
			if (!isProperty && isFilledIndirectly(link, owner.struct(), raw.isRecord() || fields.size() == 1)) {
				found.add(link);
			}
		}
		return found.stream().filter(Link::mayHoldObjects).toList();
	}

	/**
	 * Returns whether a field that is no JSON property holds what the model wrote: by way
	 * of a creator, a custom deserializer, {@code @JsonUnwrapped} or
	 * {@code @JsonAnySetter}.
	 * @param isValueClass whether the class is a record or has only this field
	 */
	private boolean isFilledIndirectly(Link field, @Nullable Struct struct, boolean isValueClass) {
		boolean holdsBoundClass = Layers.of(field.type())
			.stream()
			.anyMatch((layer) -> this.structs.keySet().stream().anyMatch(layer::isTypeOrSuperTypeOf));
		if (struct == null) {
			return isValueClass || holdsBoundClass;
		}
		return (struct.isOpen() && field.type().isMapLikeType())
				|| (field.property().accessor() instanceof Field member
						&& member.isAnnotationPresent(JsonUnwrapped.class))
				|| struct.properties()
					.stream()
					.anyMatch((property) -> (property.accessor() != null)
							? !belongsTo(property, Objects.requireNonNullElse(struct.type(), Object.class))
									&& belongsTo(property, field.type().getRawClass())
							: holdsBoundClass && !property.javaName().isEmpty());
	}

	/**
	 * A value that is not null.
	 *
	 * @param object the value
	 * @param type the type that it is declared as
	 * @param place where it is in the JSON
	 * @param slot the slot that it fills, where it is known to be a property or in one
	 * @param nested whether it is in a property, and not the whole value or an element of
	 * that
	 */
	record Value(Object object, JavaType type, Place place, @Nullable Slot slot, boolean nested) {

		private @Nullable Value element(@Nullable Object element, @Nullable String key, int index) {
			return (element == null) ? null : new Value(element,
					Objects.requireNonNullElseGet(this.type.getContentType(), TypeFactory::unknownType),
					this.place.element(key, index), (this.slot != null) ? this.slot.content() : null, this.nested);
		}

	}

	private record Owner(JavaType type, @Nullable Struct struct) {

	}

	/** A field or a getter that leads from an object to one value in it. */
	private record Link(Property property, JavaType type, @Nullable Slot slot) {

		static Link of(JavaType owner, Property property, @Nullable Slot slot) {
			Member accessor = Objects.requireNonNull(property.accessor());
			Type declared = (accessor instanceof Field field) ? field.getGenericType()
					: ((Method) accessor).getGenericReturnType();
			return new Link(property,
					TYPES.resolveMemberType(declared, owner.findSuperType(accessor.getDeclaringClass()).getBindings()),
					slot);
		}

		boolean mayHoldObjects() {
			return ReachableTypes.from(List.of(this.type))
				.stream()
				.anyMatch((inner) -> inner.isJavaLangObject() || ReachableTypes.isApplications(inner.getRawClass()));
		}

		@Nullable Value follow(Value owner) {
			Object value = this.property.readFrom(owner.object(), Optional.empty());
			Place place = Objects.requireNonNullElse(owner.place().property(List.of(this.property.javaName())),
					owner.place());
			return (value != null) ? new Value(value, this.type, place, this.slot, true) : null;
		}

	}

}
