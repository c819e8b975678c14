package io.github.jsonguardrail.internal.shape.schema;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Reads the text of a schema as JSON, within the limits on its size.
 */
public final class SchemaText {

	static final int MAX_LENGTH = 1_000_000;

	static final int MAX_DEPTH = 100;

	static final int MAX_VALUES = 50_000;

	/** The validator keeps the JSON pointer of each value in the schema. */
	private static final int MAX_POINTER_CHARACTERS = 4_000_000;

	/** This leaves room for the largest and the smallest {@code double}. */
	private static final int MAX_DIGITS = 400;

	/** Keys are not pooled, so that no customer's names outlive their schema. */
	private static final ObjectMapper MAPPER = JsonMapper
		.builder(JsonFactory.builder()
			.disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
			.streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
			.build())
		.enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
		.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
		.build();

	/** Jackson's hints on its own settings are of no use to the author of a schema. */
	private static final Pattern JACKSON_HINT = Pattern
		.compile(", from `[^`]*`|: enable `.*| \\((?:start marker|for \\w+ starting|not recognized).*", Pattern.DOTALL);

	private int values;

	private long pointerCharacters;

	private SchemaText() {
	}

	public static JsonNode parse(String text) {
		if (text.length() > MAX_LENGTH) {
			throw InvalidSchemaException.at("", "it is longer than " + MAX_LENGTH + " characters");
		}
		try (JsonParser parser = MAPPER.createParser(JsonText.withoutByteOrderMark(text))) {
			return withoutWrapper(read(parser));
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private static JsonNode read(JsonParser parser) throws IOException {
		try {
			JsonNode tree = MAPPER.readTree(parser);
			if (tree == null || parser.nextToken() != null) {
				throw notJson(parser, (tree != null) ? "text follows the end of the schema" : "it is empty");
			}
			return tree;
		}
		catch (JsonProcessingException ex) {
			throw notJson(parser, JACKSON_HINT.matcher(ex.getOriginalMessage()).replaceAll(""));
		}
		catch (NumberFormatException ex) {
			throw notJson(parser, "this number is out of range");
		}
	}

	private static InvalidSchemaException notJson(JsonParser parser, String reason) {
		JsonLocation location = parser.currentLocation();
		return InvalidSchemaException.at(location.getLineNr(), location.getColumnNr(), Excerpts.shorten(reason, 200));
	}

	/**
	 * OpenAI's examples wrap a schema, as in {@code {"name": "event", "schema": {..}}}.
	 * Taken as a schema itself, that object would allow any answer.
	 */
	private static JsonNode withoutWrapper(JsonNode tree) {
		JsonNode format = tree.path("json_schema").isObject() ? tree.get("json_schema") : tree;
		boolean wraps = format.path("schema").isObject() && format.propertyStream()
			.allMatch((member) -> KeywordForm.of(member.getKey()) == null
					|| member.getValue().asText().equals("json_schema"));
		return wraps ? format.get("schema") : tree;
	}

	/**
	 * Throws for a schema that would take too much memory, whether or not it was parsed
	 * here.
	 */
	static void requireWithinLimits(JsonNode schema) {
		new SchemaText().measure(schema, "");
	}

	private void measure(JsonNode value, String pointer) {
		this.pointerCharacters += pointer.length();
		if (++this.values > MAX_VALUES) {
			throw InvalidSchemaException.at(pointer, "it has more than " + MAX_VALUES + " JSON values");
		}
		if (this.pointerCharacters > MAX_POINTER_CHARACTERS) {
			throw InvalidSchemaException.at(pointer,
					"the paths to its values have more than " + MAX_POINTER_CHARACTERS + " characters in all");
		}
		if (digits(value) > MAX_DIGITS) {
			throw InvalidSchemaException.at(pointer, "this number has more than " + MAX_DIGITS + " digits");
		}
		for (Map.Entry<String, JsonNode> member : value.properties()) {
			measure(member.getValue(), Subschema.append(pointer, member.getKey()));
		}
		for (int i = 0; value.isArray() && i < value.size(); i++) {
			measure(value.get(i), pointer + "/" + i);
		}
	}

	/**
	 * Returns about how many digits a number has when it is written in full, or else 0.
	 */
	public static long digits(JsonNode value) {
		BigDecimal number = value.isNumber() ? value.decimalValue() : null;
		return (number != null) ? Math.max(number.precision() - (long) Math.min(number.scale(), 0), number.scale()) : 0;
	}

}
