package io.github.jsonguardrail.internal.guard.grounding;

import java.io.IOException;
import java.util.HexFormat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;

/**
 * Rewrites JSON to what it says. Escapes become their characters, and JSON's own numbers
 * lose their second reading: {@code [1,250]} has two, and {@code 1.250} is never 1250.
 */
final class JsonDecoding {

	private static final JsonFactory JSON = new JsonFactory();

	private static final String ESCAPES = "\"\\/bfnrt";

	private static final String ESCAPED = "\"\\/\b\f\n\r\t";

	private static final int UNICODE_ESCAPE_LENGTH = 6;

	private JsonDecoding() {
	}

	static boolean isJson(String text) {
		try (JsonParser parser = JSON.createParser(text)) {
			return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
		}
		catch (IOException ex) {
			return false;
		}
	}

	/** Decodes JSON, or a piece that was copied out of it. */
	static MappedText decode(MappedText json) {
		String text = json.text();
		MappedText.Rewriter decoded = json.rewrite();
		boolean inString = false;
		boolean afterBracket = false;
		int index = 0;
		while (index < text.length()) {
			char character = text.charAt(index);
			int end = index + 1;
			if (character == '\\') {
				end = appendEscape(text, index, decoded);
			}
			else if (!inString && character == '.' && Characters.isBetweenDigits(text, index)) {
				decoded.append(Characters.DECIMAL_POINT, index, end);
			}
			else if (!inString && afterBracket && character == ',' && Characters.isBetweenDigits(text, index)) {
				decoded.append(", ", index, end);
			}
			else {
				inString ^= character == '"';
				afterBracket |= character == '[';
				decoded.append(character, index, end);
			}
			index = end;
		}
		return decoded.finish();
	}

	/** Returns the index after the escape. A backslash that begins none is kept. */
	private static int appendEscape(String text, int start, MappedText.Rewriter decoded) {
		int kind = ESCAPES.indexOf(Characters.at(text, start + 1));
		if (kind >= 0) {
			decoded.append(ESCAPED.charAt(kind), start, start + 2);
			return start + 2;
		}
		int end = start + UNICODE_ESCAPE_LENGTH;
		if (end <= text.length() && text.charAt(start + 1) == 'u' && isHex(text, start + 2, end)) {
			decoded.append((char) HexFormat.fromHexDigits(text, start + 2, end), start, end);
			return end;
		}
		decoded.append('\\', start, start + 1);
		return start + 1;
	}

	private static boolean isHex(String text, int from, int to) {
		int index = from;
		while (index < to && HexFormat.isHexDigit(text.charAt(index))) {
			index++;
		}
		return index == to;
	}

}
