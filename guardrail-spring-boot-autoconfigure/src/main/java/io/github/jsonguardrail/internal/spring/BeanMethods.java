package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;

import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Lists the methods of the application's own bean classes. */
final class BeanMethods {

	private static final Pattern LIBRARY = Pattern
		.compile("(?:java|jdk|jakarta|org\\.springframework|dev\\.langchain4j)\\..*");

	private BeanMethods() {
	}

	/**
	 * Returns the methods of a class and its interfaces, or none for a library's class.
	 */
	static Stream<Method> of(Class<?> type) {
		if (type == JsonExtractorOutputGuardrail.class || isOfALibrary(type)) {
			return Stream.empty();
		}
		return Stream.concat(Stream.of(type), ClassUtils.getAllInterfacesForClassAsSet(type).stream())
			.flatMap(BeanMethods::declaredBy);
	}

	static boolean isOfALibrary(Class<?> type) {
		return LIBRARY.matcher(type.getName()).matches();
	}

	private static Stream<Method> declaredBy(Class<?> type) {
		try {
			return Arrays.stream(ReflectionUtils.getAllDeclaredMethods(type));
		}
		catch (IllegalStateException ex) {
			// The class mentions one from an optional library that is absent.
			return Stream.empty();
		}
	}

	/** Returns whether a method is a tool, or implements one. */
	static boolean isTool(Method method) {
		return AnnotatedElementUtils.hasAnnotation(method, Tool.class);
	}

}
