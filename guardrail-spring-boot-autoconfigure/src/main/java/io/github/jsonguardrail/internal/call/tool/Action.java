package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import io.github.jsonguardrail.internal.json.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * What a tool call does. Two calls are the same action where they name one tool and their
 * arguments bind to equal values, however the model has spelt them.
 *
 * @param tool the tool's name
 * @param values a copy of the values, as lists, sets and maps of plain values. The
 * originals would not do: their classes may lack {@code equals}, and a tool may change
 * them.
 */
record Action(String tool, @Nullable Object values) {

	private static final JsonMapper JSON = JsonMapper.builder().disable(MapperFeature.USE_ANNOTATIONS).build();

	private static final ClassValue<List<AnnotatedField>> FIELDS = new ClassValue<>() {
		@Override
		protected List<AnnotatedField> computeValue(Class<?> type) {
			List<AnnotatedField> fields = new ArrayList<>();
			JSON.getSerializationConfig().introspectClassAnnotations(type).getClassInfo().fields().forEach(fields::add);
			fields.forEach((field) -> field.fixAccess(true));
			return fields;
		}
	};

	/**
	 * Returns the action of a call.
	 * @param bound gives its bound values. Where those cannot be had, the text of its
	 * arguments stands for them.
	 */
	static Action of(ToolExecutionRequest request, Supplier<Object> bound) {
		try {
			return new Action(request.name(), copy(bound.get(), new IdentityHashMap<>(4)));
		}
		catch (RuntimeException ex) {
			return new Action(request.name(), request.arguments());
		}
	}

	/** Returns whether two bound values would make the same action. */
	static boolean areEqual(@Nullable Object one, @Nullable Object other) {
		return Objects.equals(copy(one, new IdentityHashMap<>()), copy(other, new IdentityHashMap<>()));
	}

	/**
	 * Returns 64 hexadecimal digits that are equal for equal actions in any JVM.
	 * @param scope what else must be equal
	 */
	String digestWith(List<String> scope) {
		String text = textOf(scope) + textOf(this.tool) + textOf(this.values);
		try {
			return HexFormat.of()
				.formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
		}
		catch (NoSuchAlgorithmException ex) {
			throw new IllegalStateException("Every JVM must have SHA-256", ex);
		}
	}

	/**
	 * Writes copied values with sets and maps sorted, since their order differs between
	 * JVMs.
	 */
	private static String textOf(@Nullable Object copy) {
		if (copy instanceof Map<?, ?> map) {
			return map.entrySet()
				.stream()
				.map((entry) -> textOf(entry.getKey()) + ":" + textOf(entry.getValue()))
				.sorted()
				.collect(Collectors.joining(",", "{", "}"));
		}
		if (copy instanceof Collection<?> elements) {
			Stream<String> texts = elements.stream().map(Action::textOf);
			return ((copy instanceof Set) ? texts.sorted() : texts).collect(Collectors.joining(",", "[", "]"));
		}
		if (copy instanceof Enum<?> constant) {
			return constant.name();
		}
		return (copy instanceof String text) ? JsonText.quote(text)
				: String.valueOf((copy instanceof Date) ? JSON.convertValue(copy, Long.class) : copy);
	}

	/**
	 * Copies a value.
	 * @param enclosing the objects around it, with their depths, for one that refers back
	 */
	private static @Nullable Object copy(@Nullable Object value, IdentityHashMap<Object, Integer> enclosing) {
		if (value == null || value instanceof String || value instanceof Boolean || value instanceof Enum) {
			return value;
		}
		if (value instanceof Number) {
			return new BigDecimal(value.toString()).stripTrailingZeros();
		}
		if (enclosing.containsKey(value)) {
			return enclosing.get(value);
		}
		enclosing.put(value, enclosing.size());
		Object copy = copyParts(value, (part) -> copy(part, enclosing));
		enclosing.remove(value);
		return copy;
	}

	private static @Nullable Object copyParts(Object value, UnaryOperator<@Nullable Object> copier) {
		if (value instanceof JsonNode tree) {
			return copier.apply(JSON.convertValue(tree, Object.class));
		}
		if (value instanceof Map<?, ?> map) {
			Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
			map.forEach((key, member) -> entries.put(copier.apply(key), copier.apply(member)));
			return entries;
		}
		if (value instanceof Collection<?> elements) {
			Stream<@Nullable Object> copies = elements.stream().map(copier);
			return (value instanceof Set) ? copies.collect(Collectors.toSet()) : copies.toList();
		}
		if (value instanceof Optional<?> optional) {
			return copier.apply(optional.orElse(null));
		}
		Class<?> type = value.getClass();
		if (type.isArray()) {
			return IntStream.range(0, Array.getLength(value))
				.mapToObj((i) -> copier.apply(Array.get(value, i)))
				.toList();
		}
		if (ClassUtil.isJDKClass(type)) {
			// The text of a date lacks its milliseconds, and the equals of a URL asks
			// DNS.
			return (value instanceof Date) ? value : List.of(type, value.toString());
		}
		return List.of(type, FIELDS.get(type).stream().map((field) -> copier.apply(field.getValue(value))).toList());
	}

}
