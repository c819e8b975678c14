package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;

import org.springframework.util.StringUtils;

/**
 * The spellings of an output's name.
 */
final class OutputNames {

	private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");

	private static final Pattern WORD_BREAK = Pattern
		.compile(SEPARATORS + "|(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

	private OutputNames() {
	}

	static String kebab(String name) {
		return words(name).collect(Collectors.joining("-"));
	}

	/**
	 * Returns a name in lower case and without separators, as an environment variable
	 * would give it. So {@code line-item} and {@code lineItem} are one output.
	 */
	static String uniform(String name) {
		return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
	}

	static String bean(String name) {
		return StringUtils.uncapitalize(words(name).map(StringUtils::capitalize).collect(Collectors.joining()))
				+ "Guardrail";
	}

	/**
	 * Names an output that belongs to one method: {@code spam-filter-is-spam}.
	 */
	static String of(Method method) {
		return kebab(method.getDeclaringClass().getSimpleName() + "-" + method.getName());
	}

	/**
	 * Names a type as one would say it: {@code line-item}, {@code line-item-list}.
	 */
	static String of(Type declared) {
		JavaType type = TypeFactory.defaultInstance().constructType(declared);
		if (type.isArrayType()) {
			return of(type.getContentType()) + "-array";
		}
		List<JavaType> arguments = type.getBindings().getTypeParameters();
		return arguments.stream()
			.skip((type.isMapLikeType() && arguments.size() == 2 && arguments.get(0).hasRawClass(String.class)) ? 1 : 0)
			.map((argument) -> of(argument) + "-")
			.collect(Collectors.joining()) + kebab(type.getRawClass().getSimpleName());
	}

	private static Stream<String> words(String name) {
		return WORD_BREAK.splitAsStream(name)
			.filter(StringUtils::hasLength)
			.map((word) -> word.toLowerCase(Locale.ROOT));
	}

}
