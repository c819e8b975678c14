package io.github.jsonguardrail.internal.call.tool;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import org.jspecify.annotations.Nullable;

/** Looks at a tool call's arguments as plain JSON, without the tool's description. */
final class ArgumentsJson {

	private static final ObjectMapper JSON = JsonMapper.builder()
		.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
		.build();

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

}
