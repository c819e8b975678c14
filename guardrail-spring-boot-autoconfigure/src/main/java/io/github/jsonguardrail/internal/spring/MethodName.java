package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import com.fasterxml.jackson.databind.JavaType;
import org.jspecify.annotations.Nullable;

/**
 * An entry of an output's {@code methods} property.
 *
 * @param service the interface that it names
 * @param methods that interface's methods of the name which the output can guard
 */
record MethodName(Class<?> service, List<Method> methods) {

	private static final Pattern FORM = Pattern.compile("(.+)(?:\\.|#|::)([^.#:()]+)(?:\\(\\))?");

	static MethodName resolve(String entry, JavaType output, String source, @Nullable ClassLoader classLoader) {
		Matcher parts = FORM.matcher(entry.strip());
		Class<?> service = parts.matches()
				? TypeParser.findClass(parts.group(1), classLoader).filter(Class::isInterface).orElse(null) : null;
		if (service == null) {
			throw new InvalidDeclarationException(source, "'" + entry + "' matches nothing: it names no interface",
					"Give the service's full name and the method's name, as in com.acme.Extractor.stream.");
		}
		List<Method> fitting = Arrays.stream(service.getMethods()).filter((method) -> fits(method, output)).toList();
		List<Method> named = fitting.stream().filter((method) -> method.getName().equals(parts.group(2))).toList();
		if (named.isEmpty()) {
			throw new InvalidDeclarationException(source,
					"'" + entry + "' matches nothing: " + service.getSimpleName()
							+ " has no such method that returns text, a stream or the output's type",
					"Name one of those that do: " + fitting.stream().map(Method::getName).distinct().sorted().toList()
							+ ".");
		}
		return new MethodName(service, named);
	}

	private static boolean fits(Method method, JavaType output) {
		ServiceMethod candidate = ServiceMethod.of(method);
		return candidate.returnsText() || (candidate.returnsValue() && candidate.levelsAround(output) >= 0);
	}

	boolean matches(Class<?> candidate, Method method) {
		return this.service.isAssignableFrom(candidate) && this.methods.stream()
			.anyMatch((own) -> own.getName().equals(method.getName())
					&& Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
	}

}
