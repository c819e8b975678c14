package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Punctuation;
import io.github.jsonguardrail.internal.json.Quotes;
import org.jspecify.annotations.Nullable;

/**
 * One of the type's keys outside valid JSON, with any sort of quotes or none, as in
 * {@code **name**: Oslo}.
 *
 * @param name the key without its quotes
 * @param start where it starts, quotes included
 * @param quoted whether it has a closing quote
 */
record StrayKey(String name, int start, boolean quoted) {

	/** What stands for a quote in Markdown and HTML. */
	private static final List<String> MARKS = List.of("**", "&quot;", "&#34;", "&#39;", "&apos;");

	static boolean isSeparator(char c) {
		return Punctuation.isColon(c) || c == '=';
	}

	/**
	 * Returns the key that stands before a separator, if one does.
	 */
	static @Nullable StrayKey before(String text, int from, int separator, ExpectedAnswer expected) {
		int afterQuotes = JsonText.skipSpaceBack(text, separator);
		int end = skipQuotesBack(text, from, afterQuotes);
		boolean quoted = end < afterQuotes;
		int start = end;
		while (start > from
				&& (Chars.isWordPart(text.charAt(start - 1)) || (quoted && text.charAt(start - 1) == ' '))) {
			start--;
		}
		boolean loose = quoted || Chars.at(text, JsonText.skipSpaceBack(text, start) - 1) == '{';
		return (start < end && expected.isKey(text, start, end, loose))
				? new StrayKey(text.substring(start, end), skipQuotesBack(text, from, start), quoted) : null;
	}

	/**
	 * Returns whether a stretch of text has a key before a separator.
	 */
	static boolean occurs(String text, int from, int to, ExpectedAnswer expected) {
		for (int i = from; i < to; i++) {
			if (isSeparator(text.charAt(i)) && before(text, from, i, expected) != null) {
				return true;
			}
		}
		return false;
	}

	private static int skipQuotesBack(String text, int from, int end) {
		int i = end;
		for (int width = quoteBefore(text, i); width > 0 && i - width >= from; width = quoteBefore(text, i)) {
			i -= width;
		}
		return i;
	}

	private static int quoteBefore(String text, int index) {
		for (String mark : MARKS) {
			if (text.startsWith(mark, index - mark.length())) {
				return mark.length();
			}
		}
		return Quotes.isQuoteLike(Chars.at(text, index - 1)) ? 1 : 0;
	}

}
