package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * Reads a type as Java source writes it: {@code java.util.List<com.acme.Order.Line>}.
 */
final class TypeParser {

	private static final Pattern TOKEN = Pattern.compile("[<>,]|\\[\\h*]|[^\\h\\v<>,\\[]+|\\[");

	private static final int MAX_TOKENS = 200;

	private final ConfiguredValue setting;

	private final @Nullable ClassLoader classLoader;

	private final Deque<String> tokens;

	private TypeParser(ConfiguredValue setting, @Nullable ClassLoader classLoader) {
		this.setting = setting;
		this.classLoader = classLoader;
		this.tokens = TOKEN.matcher(setting.value().toString())
			.results()
			.map(MatchResult::group)
			.limit(MAX_TOKENS)
			.collect(Collectors.toCollection(ArrayDeque::new));
	}

	static Type parse(ConfiguredValue setting, @Nullable ClassLoader classLoader) {
		TypeParser parser = new TypeParser(setting, classLoader);
		boolean tooLong = parser.tokens.size() == MAX_TOKENS;
		Type type = parser.type().getType();
		if (tooLong || !parser.tokens.isEmpty()) {
			throw parser.malformed();
		}
		return type;
	}

	/**
	 * Finds a class whose name may set off nested classes with dots. Those of
	 * {@code java.lang} and {@code java.util} need no package.
	 */
	static Optional<Class<?>> findClass(String name, @Nullable ClassLoader classLoader) {
		Stream<String> candidates = name.contains(".")
				? Stream.iterate(name, (candidate) -> candidate.replaceFirst("\\.(?=[^.]*$)", "\\$"))
					.limit(StringUtils.countOccurrencesOf(name, ".") + 1L)
				: Stream.of(name, "java.lang." + name, "java.util." + name);
		return candidates.filter((candidate) -> ClassUtils.isPresent(candidate, classLoader))
			.findFirst()
			.map((candidate) -> ClassUtils.resolveClassName(candidate, classLoader));
	}

	private ResolvableType type() {
		String name = this.tokens.poll();
		if (name == null || !Character.isJavaIdentifierStart(name.charAt(0))) {
			throw malformed();
		}
		Class<?> raw = findClass(name, this.classLoader).orElseThrow(
				() -> new InvalidDeclarationException(this.setting.source(), "the class " + name + " was not found",
						"Check its spelling, and give it with its package, as in com.acme.Invoice."));
		if (take("<")) {
			return generic(raw);
		}
		while (!this.tokens.isEmpty() && this.tokens.element().matches("\\[\\h*]")) {
			this.tokens.remove();
			raw = raw.arrayType();
		}
		return ResolvableType.forClass(raw);
	}

	private ResolvableType generic(Class<?> raw) {
		List<ResolvableType> arguments = new ArrayList<>();
		do {
			arguments.add(type());
		}
		while (take(","));
		if (!take(">")) {
			throw malformed();
		}
		if (arguments.size() != raw.getTypeParameters().length) {
			throw new InvalidDeclarationException(this.setting.source(), raw.getName() + " takes "
					+ raw.getTypeParameters().length + " type arguments, but is given " + arguments.size(),
					"Write the type as in Java source.");
		}
		return ResolvableType.forClassWithGenerics(raw, arguments.toArray(ResolvableType[]::new));
	}

	private boolean take(String token) {
		return token.equals(this.tokens.peek()) && this.tokens.poll() != null;
	}

	private InvalidDeclarationException malformed() {
		return new InvalidDeclarationException(this.setting.source(), "'" + this.setting.value() + "' is not a type",
				"Write it as in com.acme.Invoice or java.util.List<com.acme.Line>, with no wildcard and no array of a generic type.");
	}

}
