package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Finds the fields of a class that no reply can fill.
 */
final class UnfilledFields {

	private UnfilledFields() {
	}

	/**
	 * Returns a warning that names them, unless there are none. A field that is marked as
	 * ignored is meant to stay unfilled.
	 */
	static Optional<String> warning(BeanDescription bean, Struct struct, BeanView view) {
		Set<String> known = new HashSet<>(bean.getIgnoredPropertyNames());
		bean.findProperties().forEach((property) -> known.add(property.getInternalName()));
		struct.properties().forEach((property) -> known.add(property.javaName()));
		List<String> lost = Members.fields(bean.getBeanClass())
			.filter((field) -> (field.getModifiers() & (Modifier.TRANSIENT | Modifier.FINAL)) == 0)
			.filter((field) -> !known.contains(field.getName()) && !view.isIgnored(field.getName()))
			.filter((field) -> !isPlumbing(field, struct))
			.map(Field::getName)
			.toList();
		if (lost.isEmpty()) {
			return Optional.empty();
		}
		return Optional.of(bean.getBeanClass().getName() + " has fields that are never read from a reply: "
				+ String.join(", ", lost) + ". Add getters or setters, or @JsonAutoDetect(fieldVisibility = ANY);"
				+ " or mark them @JsonIgnore.");
	}

	/** Returns whether a field holds no data of its own, or is not the developer's. */
	private static boolean isPlumbing(Field field, Struct struct) {
		String name = field.getName().toLowerCase(Locale.ROOT);
		// A field such as mName or isPaid stands behind accessors of another name.
		boolean backsProperty = struct.properties()
			.stream()
			.anyMatch((property) -> !(property.accessor() instanceof Field) && !property.javaName().isEmpty()
					&& name.endsWith(property.javaName().toLowerCase(Locale.ROOT)));
		return backsProperty || name.contains("$") || ClassUtil.isJDKClass(field.getDeclaringClass())
				|| (struct.isOpen() && Map.class.isAssignableFrom(field.getType()))
				|| Annotations.has(field, "com.fasterxml.");
	}

}
