package io.github.jsonguardrail.internal.guard;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;

import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Turns the path of a problem into that of the declared property, such as
 * {@code $.lines[*].sku}. A type has a fixed number of those, and none holds text from a
 * reply, so they can be the tags of a meter.
 */
public final class DeclaredPaths {

	/** Stands for a map's key, and for a key that the type does not have. */
	private static final String ANY_KEY = "*";

	private DeclaredPaths() {
	}

	/**
	 * Returns the declared path. It ends where the type has nothing more to say. Within a
	 * recursive type it is that of the outermost level, so {@code $.children[0].label}
	 * counts as {@code $.label}.
	 */
	public static String of(String printed, Shape root) {
		IdentityHashMap<Shape, JsonPath> entered = new IdentityHashMap<>();
		Set<String> names = new HashSet<>();
		JsonPath declared = JsonPath.ROOT;
		Shape shape = root;
		for (JsonPath step : JsonPath.parse(printed).steps()) {
			JsonPath earlier = entered.putIfAbsent(shape, declared);
			if (earlier != null) {
				declared = earlier;
				entered.values().removeIf((path) -> path.steps().size() > earlier.steps().size());
			}
			Property property = (step.key() != null) ? propertyOf(shape, step.key()) : null;
			if (property != null) {
				names.add(property.name());
				declared = declared.key(property.name());
				shape = property.slot().shape();
			}
			else if (shape instanceof Shape.Sequence list) {
				declared = declared.index(-1);
				shape = list.element().shape();
			}
			else if (shape instanceof Shape.Mapping map) {
				declared = declared.key(ANY_KEY);
				shape = map.value().shape();
			}
			else {
				return declared.key(ANY_KEY).redact(names);
			}
		}
		return declared.redact(names);
	}

	private static @Nullable Property propertyOf(Shape shape, String key) {
		if (shape instanceof Shape.Choice choice) {
			return choice.variants()
				.values()
				.stream()
				.map((variant) -> variant.property(key))
				.filter(Objects::nonNull)
				.findFirst()
				.orElse(null);
		}
		return (shape instanceof Struct struct) ? struct.property(key) : null;
	}

}
