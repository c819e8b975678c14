package io.github.jsonguardrail.internal.jackson;

import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;

import org.jspecify.annotations.Nullable;

/**
 * Reads annotations by name, so that their libraries need not be on the class path.
 */
public final class Annotations {

	static final boolean KOTLIN_REFLECTION_PRESENT = Annotations.class.getClassLoader()
		.getResource("kotlin/reflect/full/KClasses.class") != null;

	private Annotations() {
	}

	public static boolean has(AnnotatedElement element, String namePrefix) {
		return Arrays.stream(element.getAnnotations())
			.anyMatch((annotation) -> annotation.annotationType().getName().startsWith(namePrefix));
	}

	public static boolean isKotlin(@Nullable Class<?> type) {
		return type != null && has(type, "kotlin.Metadata");
	}

}
