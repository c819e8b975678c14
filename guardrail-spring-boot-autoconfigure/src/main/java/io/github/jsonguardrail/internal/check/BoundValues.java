package io.github.jsonguardrail.internal.check;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Looks through a bound value beside its {@link Shape}.
 */
public final class BoundValues {

	private BoundValues() {
	}

	/**
	 * Returns whether a test holds for any value inside a value. It is given the Java
	 * name of the nearest property, and null for what is missing or cannot be read.
	 */
	static boolean anyMatch(@Nullable Object value, Shape shape, String name,
			BiPredicate<String, @Nullable Object> test) {
		if (test.test(name, value)) {
			return true;
		}
		if (value == null || shape instanceof Shape.Scalar) {
			return false;
		}
		if (value instanceof Optional<?> optional) {
			return optional.isPresent() && anyMatch(optional.get(), shape, name, test);
		}
		if (shape instanceof Struct || shape instanceof Shape.Choice) {
			return properties(value, shape).stream()
				.anyMatch((property) -> anyMatch(read(property, value), property.slot().shape(), property.javaName(),
						test));
		}
		Shape content = shape.children().isEmpty() ? shape : shape.children().get(0);
		List<@Nullable Object> elements = new ArrayList<>();
		forEachElement(value, JsonPath.ROOT, (element, place) -> elements.add(element));
		return elements.stream().anyMatch((element) -> anyMatch(element, content, name, test));
	}

	/**
	 * Gives each value in a container to an action, with its path.
	 */
	public static void forEachElement(Object container, JsonPath path, BiConsumer<@Nullable Object, JsonPath> action) {
		if (container instanceof Optional<?> optional) {
			action.accept(optional.orElse(null), path);
		}
		else if (container instanceof Map<?, ?> map) {
			map.forEach((key, value) -> action.accept(value, path.key(String.valueOf(key))));
		}
		else if (container instanceof Collection<?> collection) {
			int index = 0;
			for (Object element : collection) {
				action.accept(element, path.index((collection instanceof List) ? index++ : -1));
			}
		}
		else if (container.getClass().isArray()) {
			IntStream.range(0, Array.getLength(container))
				.forEach((i) -> action.accept(Array.get(container, i), path.index(i)));
		}
	}

	private static List<Property> properties(Object value, Shape shape) {
		if (shape instanceof Struct struct && struct.type() != null) {
			return struct.type().isInstance(value)
					? struct.properties().stream().filter((property) -> !property.javaName().isEmpty()).toList()
					: List.of();
		}
		return shape.children()
			.stream()
			.map((variant) -> properties(value, variant))
			.max(Comparator.comparingInt(List::size))
			.orElse(List.of());
	}

	private static @Nullable Object read(Property property, Object owner) {
		if (!(property.accessor() instanceof AccessibleObject accessor) || !accessor.trySetAccessible()) {
			return null;
		}
		try {
			return (accessor instanceof Field field) ? field.get(owner) : ((Method) accessor).invoke(owner);
		}
		catch (ReflectiveOperationException | IllegalArgumentException ex) {
			return null;
		}
	}

}
