package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.Collection;

import org.jspecify.annotations.Nullable;

/**
 * Reads annotations by name, so that their libraries need not be on the class path.
 */
public final class Annotations {

	private static final boolean KOTLIN_REFLECTION_PRESENT = Annotations.class
		.getResource("/kotlin/reflect/full/KClasses.class") != null;

	private Annotations() {
	}

	public static boolean has(AnnotatedElement element, String namePrefix) {
		return Arrays.stream(element.getAnnotations())
			.anyMatch((annotation) -> annotation.annotationType().getName().startsWith(namePrefix));
	}

	static boolean include(Collection<Annotation> annotations, String name) {
		return annotations.stream().anyMatch((annotation) -> annotation.annotationType().getName().equals(name));
	}

	/** Returns whether a class is Kotlin's, and {@link KotlinTypes} can read it. */
	static boolean hasKotlinTypes(Class<?> type) {
		return KOTLIN_REFLECTION_PRESENT && isKotlin(type);
	}

	public static boolean isKotlin(@Nullable Class<?> type) {
		return type != null && has(type, "kotlin.Metadata");
	}

}
