package io.github.jsonguardrail.internal.check;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

import io.github.jsonguardrail.internal.json.JsonPath;
import org.jspecify.annotations.Nullable;

/**
 * Looks into the containers of a bound answer, where each element is checked by itself.
 */
public final class BoundValues {

	private BoundValues() {
	}

	/**
	 * Returns whether a value is a container, other than an array of primitives.
	 */
	static boolean holdsObjects(Object value) {
		return value instanceof Collection || value instanceof Map || value instanceof Object[]
				|| value instanceof Optional;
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

}
