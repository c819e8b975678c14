package io.github.jsonguardrail.internal.tool;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.langchain4j.service.tool.ToolExecutionRequestUtil;
import org.jspecify.annotations.Nullable;

/** Looks at a tool call's arguments as plain JSON, without the tool's description. */
final class ArgumentsJson {

	private static final ObjectMapper JSON = JsonMapper.builder()
		.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
		.build();

	private static final Comparator<JsonNode> NUMBERS_BY_VALUE = (one, other) -> (one.isNumber() && other.isNumber())
			? one.decimalValue().compareTo(other.decimalValue()) : (one.equals(other) ? 0 : 1);

	private ArgumentsJson() {
	}

	/**
	 * Returns whether a text is one valid JSON object, which is what providers demand.
	 */
	static boolean isObject(@Nullable String arguments) {
		try (JsonParser parser = JSON.createParser(Objects.requireNonNullElse(arguments, ""))) {
			return parser.nextToken() == JsonToken.START_OBJECT && parser.skipChildren().nextToken() == null;
		}
		catch (IOException ex) {
			return false;
		}
	}

	/**
	 * Returns a valid JSON object as plain Java values, with all the digits of its
	 * numbers.
	 */
	static Map<String, Object> toMap(String json) {
		try {
			return JSON.readerForMapOf(Object.class).readValue(json);
		}
		catch (JsonProcessingException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/**
	 * Returns whether two calls have equal arguments. White space, escapes, the order of
	 * keys and the spelling of a number ({@code 5} or {@code 5.0}) make no difference.
	 */
	static boolean areEqual(@Nullable String one, @Nullable String other) {
		if (Objects.equals(one, other)) {
			return true;
		}
		try {
			return tree(one).equals(NUMBERS_BY_VALUE, tree(other));
		}
		catch (RuntimeException ex) {
			// Texts that differ and cannot be read are not known to mean the same.
			return false;
		}
	}

	private static JsonNode tree(@Nullable String arguments) {
		try {
			JsonNode tree = JSON.readTree(Objects.requireNonNullElse(arguments, ""));
			return tree.isObject() ? tree : asLangChain4jReads(arguments);
		}
		catch (JsonProcessingException ex) {
			return asLangChain4jReads(arguments);
		}
	}

	/** LangChain4j also runs a tool on an empty text, or despite a trailing comma. */
	private static JsonNode asLangChain4jReads(@Nullable String arguments) {
		return JSON
			.valueToTree(Objects.requireNonNullElse(ToolExecutionRequestUtil.argumentsAsMap(arguments), Map.of()));
	}

}
