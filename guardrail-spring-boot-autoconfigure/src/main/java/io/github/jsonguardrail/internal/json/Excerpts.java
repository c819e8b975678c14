package io.github.jsonguardrail.internal.json;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes text from a reply short and safe enough to stand in a problem's sentence. */
public final class Excerpts {

	private static final int MAX_QUOTE_LENGTH = 40;

	private static final Pattern LINE_BREAK = Pattern.compile("[\\v\\x1C-\\x1E]");

	private Excerpts() {
	}

	/** Returns the start of a text as a JSON string. */
	public static String quote(String text) {
		return JsonText.quote(shorten(text, MAX_QUOTE_LENGTH));
	}

	/** Cuts a long text, but never within a surrogate pair. */
	public static String shorten(String text, int length) {
		if (text.length() <= length) {
			return text;
		}
		return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length) + "...";
	}

	/** Writes each line break as an escape. */
	public static String oneLine(String text) {
		return LINE_BREAK.matcher(text).replaceAll((match) -> Matcher.quoteReplacement(switch (match.group()) {
			case "\n" -> "\\n";
			case "\r" -> "\\r";
			default -> "\\u%04X".formatted((int) match.group().charAt(0));
		}));
	}

}
