package io.github.jsonguardrail.internal.guard.examples;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Slot;

/**
 * A truth that is JSON already, as those of a file are. It has no white space and no
 * needless escapes, which would cost tokens. Numbers keep their spelling.
 *
 * @param text the JSON
 */
record CompactJson(String text) {

	/** Copies the value at a parser's current token. */
	static CompactJson copy(JsonParser parser) throws IOException {
		return new CompactJson(write(parser, Slot.ANYTHING.shape()));
	}

	/**
	 * Rewrites an accepted answer as a model is asked to write it: with the keys in the
	 * order of the outline, and no quotes around a number. A database or a spreadsheet
	 * may have exported it otherwise.
	 */
	static String asAsked(ObjectMapper mapper, String json, Shape shape) {
		try (JsonParser parser = mapper.createParser(json)) {
			parser.nextToken();
			return write(parser, shape);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private static String write(JsonParser parser, Shape shape) throws IOException {
		if (parser.hasToken(JsonToken.START_OBJECT)) {
			return writeObject(parser, shape);
		}
		if (parser.hasToken(JsonToken.START_ARRAY)) {
			StringJoiner array = new StringJoiner(",", "[", "]");
			while (parser.nextToken() != JsonToken.END_ARRAY) {
				array.add(write(parser, shapeAt(shape, "")));
			}
			return array.toString();
		}
		String text = parser.getText();
		boolean isNumber = shape instanceof Shape.Scalar scalar
				&& (scalar.jsonType() == JsonType.INTEGER || scalar.jsonType() == JsonType.NUMBER)
				&& JsonText.NUMBER.matcher(text).matches();
		return (parser.hasToken(JsonToken.VALUE_STRING) && !isNumber) ? JsonText.quote(text) : text;
	}

	private static String writeObject(JsonParser parser, Shape shape) throws IOException {
		// Each declared key is entered first with no value, which sets the order.
		Map<String, String> members = new LinkedHashMap<>();
		shape.properties().forEach((property) -> members.put(property.name(), ""));
		for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
			parser.nextToken();
			members.put(key, write(parser, shapeAt(shape, key)));
		}
		members.values().removeIf(String::isEmpty);
		return JsonText.objectOf(members);
	}

	private static Shape shapeAt(Shape container, String key) {
		return Objects.requireNonNullElse(container.slotAt(key), Slot.ANYTHING).shape();
	}

}
