package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.databind.JavaType;

/**
 * Finds the annotations and classes of Jackson 3 in a type. Replies are bound by Jackson
 * 2, which does not know them.
 */
final class Jackson3Audit {

	private static final String JACKSON_3 = "tools.jackson.databind";

	private static final String JACKSON_2 = "com.fasterxml.jackson.databind";

	/** The annotations that change how a value is read. */
	private static final Set<String> FOR_READING = Set.of("JsonNaming", "JsonDeserialize", "JsonPOJOBuilder",
			"JsonTypeIdResolver", "JsonTypeResolver", "JsonValueInstantiator", "EnumNaming");

	private final Set<String> errors = new LinkedHashSet<>();

	/** Returns a sentence for each, with its remedy. */
	List<String> errors() {
		return List.copyOf(this.errors);
	}

	void checkClass(Class<?> type) {
		Members.ownHierarchy(type)
			.forEach((level) -> checkAnnotations(level.getName(), List.of(level.getAnnotations())));
	}

	/**
	 * Looks at the class of a value and of its elements, which may be {@code JsonNode}.
	 */
	void checkValue(String place, JavaType type) {
		for (JavaType layer : Layers.of(type)) {
			Class<?> raw = layer.getRawClass();
			if (isJackson3(raw)) {
				this.errors.add("%s is Jackson 3's %s, but replies are bound by Jackson 2: use %s".formatted(place,
						raw.getSimpleName(), nameInJackson2(raw)));
			}
		}
	}

	void checkAnnotations(String place, Collection<Annotation> annotations) {
		for (Annotation annotation : annotations) {
			Class<?> type = annotation.annotationType();
			if (isJackson3(type) && FOR_READING.contains(type.getSimpleName())
					&& !Annotations.include(annotations, nameInJackson2(type))) {
				this.errors.add("%s has Jackson 3's @%s, but replies are bound by Jackson 2: add %s beside it"
					.formatted(place, type.getSimpleName(), nameInJackson2(type)));
			}
		}
	}

	private static boolean isJackson3(Class<?> type) {
		return type.getName().startsWith(JACKSON_3);
	}

	private static String nameInJackson2(Class<?> type) {
		return type.getName().replace(JACKSON_3, JACKSON_2);
	}

}
