package io.github.jsonguardrail.internal.json;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;

/**
 * One value within a JSON document, as it was written there. This is the one way to cut a
 * value out of JSON, and it keeps digits and escapes as they are.
 *
 * @param document the whole text
 * @param start the index of the value's first character
 * @param end the index after its last
 */
public record JsonSlice(String document, int start, int end) {

	/** Text that gets here has been held to the output's own limits already. */
	private static final JsonFactory PARSERS = JsonFactory.builder()
		.streamReadConstraints(StreamReadConstraints.builder()
			.maxNestingDepth(Integer.MAX_VALUE)
			.maxNumberLength(Integer.MAX_VALUE)
			.maxNameLength(Integer.MAX_VALUE)
			.maxStringLength(Integer.MAX_VALUE)
			.build())
		.disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
		.build();

	/**
	 * Returns a parser without limits, for JSON that has been held to its own already.
	 */
	public static JsonParser parserOf(String json) throws IOException {
		return PARSERS.createParser(json);
	}

	/**
	 * Returns the value that a parser is at, and moves the parser to that value's last
	 * token.
	 * @param document the text that the parser reads, from its start
	 */
	public static JsonSlice cut(JsonParser parser, String document) throws IOException {
		int start = (int) parser.currentTokenLocation().getCharOffset();
		parser.skipChildren().finishToken();
		return new JsonSlice(document, start, (int) parser.currentLocation().getCharOffset());
	}

	/** Returns the elements of a valid JSON array, or none for any other valid JSON. */
	public static List<JsonSlice> elementsOf(String json) {
		return childrenOf(json, JsonToken.START_ARRAY, (key, value) -> value);
	}

	/**
	 * Returns the members of a valid JSON object in their order, repeated keys too, or
	 * none for any other valid JSON.
	 */
	public static List<Map.Entry<String, JsonSlice>> membersOf(String json) {
		return childrenOf(json, JsonToken.START_OBJECT, Map::entry);
	}

	/**
	 * Returns the text of each scalar in valid JSON, at any depth, with strings decoded.
	 */
	public static List<String> scalarsOf(String json) {
		List<String> scalars = new ArrayList<>();
		try (JsonParser parser = PARSERS.createParser(json)) {
			for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
				if (token.isScalarValue()) {
					scalars.add(parser.getText());
				}
			}
			return scalars;
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private static <C> List<C> childrenOf(String json, JsonToken opener, BiFunction<String, JsonSlice, C> child) {
		List<C> children = new ArrayList<>();
		try (JsonParser parser = PARSERS.createParser(json)) {
			if (parser.nextToken() == opener) {
				while (!parser.nextValue().isStructEnd()) {
					children.add(child.apply(Objects.requireNonNullElse(parser.currentName(), ""), cut(parser, json)));
				}
			}
			return children;
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	public String json() {
		return this.document.substring(this.start, this.end);
	}

}
