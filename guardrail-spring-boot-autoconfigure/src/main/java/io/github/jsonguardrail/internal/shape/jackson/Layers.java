package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.ResolvedRecursiveType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.ClassUtil;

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
		// A class such as Tree extends ArrayList<Tree> would go on for ever.
		for (JavaType layer = outer; layer != null
				&& !(layer instanceof ResolvedRecursiveType); layer = layer.isContainerType() ? layer.getContentType()
						: null) {
			layers.add(boxed(layer));
		}
		return layers;
	}

	public static JavaType boxed(JavaType type) {
		return (type.isPrimitive() && !type.hasRawClass(void.class))
				? TypeFactory.defaultInstance().constructType(ClassUtil.wrapperType(type.getRawClass())) : type;
	}

}
