package io.github.jsonguardrail.internal.json;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.fasterxml.jackson.core.io.JsonStringEncoder;

/**
 * Small operations on JSON text.
 */
public final class JsonText {

	public static final Pattern NUMBER = Pattern.compile("-?+(?:0|[1-9]\\d*+)(?:\\.\\d++)?+(?:[eE][-+]?+\\d++)?+");

	public static final char BYTE_ORDER_MARK = '\uFEFF';

	private JsonText() {
	}

	/**
	 * Removes the byte order mark that some servers and editors put at the start of a
	 * text.
	 */
	public static String withoutByteOrderMark(String text) {
		return text.substring(afterByteOrderMark(text));
	}

	/**
	 * Returns the first index after any byte order mark and JSON white space.
	 */
	public static int contentStart(String text) {
		return skipSpace(text, afterByteOrderMark(text));
	}

	private static int afterByteOrderMark(String text) {
		return (Chars.at(text, 0) == BYTE_ORDER_MARK) ? 1 : 0;
	}

	public static String quote(String text) {
		return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
	}

	/**
	 * Writes an object from its keys and their values, which are JSON already.
	 */
	public static String objectOf(Map<String, String> members) {
		return members.entrySet()
			.stream()
			.map((member) -> quote(member.getKey()) + ":" + member.getValue())
			.collect(Collectors.joining(",", "{", "}"));
	}

	public static boolean isSpace(char c) {
		return c == ' ' || c == '\n' || c == '\r' || c == '\t';
	}

	/**
	 * Returns the first index, from the given one on, that holds no JSON white space.
	 */
	public static int skipSpace(String text, int from) {
		int i = from;
		while (i < text.length() && isSpace(text.charAt(i))) {
			i++;
		}
		return i;
	}

	/**
	 * Returns the index after the last character, before the given index, that is no JSON
	 * white space.
	 */
	public static int skipSpaceBack(String text, int from) {
		int i = from;
		while (i > 0 && isSpace(text.charAt(i - 1))) {
			i--;
		}
		return i;
	}

	/**
	 * Removes JSON white space, and no other, from both ends.
	 */
	public static String strip(String text) {
		int start = skipSpace(text, 0);
		return text.substring(start, Math.max(start, skipSpaceBack(text, text.length())));
	}

}
