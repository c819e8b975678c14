package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.util.Objects;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * Tells whether code is under JSpecify's {@code @NullMarked}, where a type with no
 * annotation forbids null. The nearest {@code @NullMarked} or {@code @NullUnmarked}
 * decides.
 */
final class NullMarking {

	private static final String MARKED = "org.jspecify.annotations.NullMarked";

	private static final String UNMARKED = "org.jspecify.annotations.NullUnmarked";

	private NullMarking() {
	}

	/** Returns whether a class, a method or a constructor is marked. */
	static boolean covers(AnnotatedElement element) {
		return Stream.iterate(element, Objects::nonNull, NullMarking::enclosing)
			.filter((scope) -> Annotations.has(scope, MARKED) || Annotations.has(scope, UNMARKED))
			.findFirst()
			.map((scope) -> Annotations.has(scope, MARKED))
			.orElseGet(() -> Annotations.has(classOf(element).getModule(), MARKED));
	}

	private static @Nullable AnnotatedElement enclosing(AnnotatedElement element) {
		if (element instanceof Class<?> type) {
			return (type.getEnclosingClass() != null) ? type.getEnclosingClass() : type.getPackage();
		}
		return (element instanceof Executable executable) ? executable.getDeclaringClass() : null;
	}

	private static Class<?> classOf(AnnotatedElement element) {
		return (element instanceof Executable executable) ? executable.getDeclaringClass() : (Class<?>) element;
	}

}
