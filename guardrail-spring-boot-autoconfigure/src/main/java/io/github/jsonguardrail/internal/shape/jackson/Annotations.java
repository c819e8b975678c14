package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.Verbatim;
import org.jspecify.annotations.Nullable;

/**
 * Reads annotations. Those of an optional library are known by name, so that it need not
 * be on the class path.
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

	static Object attribute(Annotation annotation, String name) {
		try {
			Method method = annotation.annotationType().getMethod(name);
			method.trySetAccessible();
			return method.invoke(annotation);
		}
		catch (ReflectiveOperationException ex) {
			throw new IllegalStateException("Cannot read '" + name + "' of " + annotation, ex);
		}
	}

	/** Returns the annotations on a type and on its arguments, at any depth. */
	static List<Annotation> annotationsIn(AnnotatedType type) {
		List<Annotation> found = new ArrayList<>(List.of(type.getAnnotations()));
		List<AnnotatedType> inner = (type instanceof AnnotatedWildcardType wildcard)
				? List.of(wildcard.getAnnotatedUpperBounds()) : arguments(type);
		inner.forEach((argument) -> found.addAll(annotationsIn(argument)));
		return found;
	}

	/** Returns a type's arguments, or an array's component. */
	static List<AnnotatedType> arguments(AnnotatedType type) {
		if (type instanceof AnnotatedArrayType array) {
			return List.of(array.getAnnotatedGenericComponentType());
		}
		return (type instanceof AnnotatedParameterizedType parameterized)
				? List.of(parameterized.getAnnotatedActualTypeArguments()) : List.of();
	}

	/** Returns the text of LangChain4j's {@code @Description}, or else of Jackson's. */
	static Optional<String> description(Collection<Annotation> annotations) {
		Optional<String> jacksons = Optional.empty();
		for (Annotation annotation : annotations) {
			if (annotation instanceof Description description) {
				return Optional.of(String.join(" ", description.value()));
			}
			if (annotation instanceof JsonPropertyDescription description) {
				jacksons = Optional.of(description.value());
			}
		}
		return jacksons;
	}

	static boolean anyVerbatim(Collection<Annotation> annotations) {
		return annotations.stream().anyMatch(Verbatim.class::isInstance);
	}

	static boolean isNonNull(Annotation annotation) {
		return annotation.annotationType().getSimpleName().equalsIgnoreCase("NonNull");
	}

}
