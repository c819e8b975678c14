package io.github.jsonguardrail.internal.output;

import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.ResolvedRecursiveType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.reply.JsonPath;
import org.jspecify.annotations.Nullable;

/**
 * Looks inside the containers that an answer may come in.
 */
public final class Layers {

	private Layers() {
	}

	/**
	 * Returns a type and then, for as long as it is a collection, array or map, its
	 * element. The outermost may be an {@code Optional}.
	 */
	public static List<JavaType> of(Type type) {
		JavaType outer = TypeFactory.defaultInstance().constructType(type);
		List<JavaType> layers = new ArrayList<>();
		if (outer.hasRawClass(Optional.class)) {
			layers.add(outer);
			outer = outer.containedTypeOrUnknown(0);
		}
		// A container can be its own element.
		for (JavaType layer = outer; layer != null
				&& !(layer instanceof ResolvedRecursiveType); layer = layer.isContainerType() ? layer.getContentType()
						: null) {
			layers.add(boxed(layer));
		}
		return layers;
	}

	static JavaType boxed(JavaType type) {
		return (type.isPrimitive() && !type.hasRawClass(void.class))
				? TypeFactory.defaultInstance().constructType(ClassUtil.wrapperType(type.getRawClass())) : type;
	}

	/**
	 * Gives each value in a container to an action, with its path.
	 */
	static void forEachElement(Object container, JsonPath path, BiConsumer<@Nullable Object, JsonPath> action) {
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
		else {
			IntStream.range(0, Array.getLength(container))
				.forEach((i) -> action.accept(Array.get(container, i), path.index(i)));
		}
	}

}
