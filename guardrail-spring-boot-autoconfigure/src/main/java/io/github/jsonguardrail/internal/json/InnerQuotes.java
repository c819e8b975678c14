package io.github.jsonguardrail.internal.json;

import java.util.regex.Pattern;

/**
 * Finds the end of a property's string that has unescaped quotes in it, as in
 * {@code "say "hi" now"}. The inner quotes must come in pairs, with no space between a
 * quote and the text that it quotes, and none of them may be followed by what follows a
 * property's value.
 */
final class InnerQuotes {

	private static final String KEY = "(?:[\"'“][^\"'”\\n]{0,100}+[\"'”]|[\\w$]{1,100}+)\\s*+[:：]";

	/** What follows the quote that ends a property's value. */
	private static final Pattern AFTER_VALUE = Pattern
		.compile("[ \\t\\r]*+(?:\\n\\s*+" + KEY + "|\\s*+(?:[,，]\\s*+" + KEY + "|[,，]?\\s*+(?:[}｝]|/[/*]|# )))");

	private static final Pattern AFTER_KEY = Pattern.compile("\\s*+[:：=]");

	private final String text;

	/**
	 * The text before this index is not searched again, or many broken strings would take
	 * quadratic time.
	 */
	private int searchedTo;

	InnerQuotes(String text) {
		this.text = text;
	}

	/**
	 * Returns the index of the quote that ends the string, or -1 where the string has no
	 * inner quotes, or more than one reading.
	 * @param opener the quote that opens the string
	 * @param first the first unescaped quote after it
	 */
	int closer(int opener, int first) {
		if (first < this.searchedTo || !opensPair(first)) {
			return -1;
		}
		int pairs = 0;
		int quote = first;
		while (quote >= 0 && !isFollowedBy(AFTER_VALUE, quote)) {
			int partner = opensPair(quote) ? next(quote) : -1;
			if (partner < 0 || !closesPair(quote, partner)) {
				return -1;
			}
			quote = next(partner);
			pairs++;
		}
		// In ""Kari"" the inner quotes may be text, or may be doubled by mistake.
		boolean doubled = pairs == 1 && first == opener + 1 && Chars.at(this.text, quote - 1) == '"';
		return (pairs == 0 || doubled) ? -1 : quote;
	}

	private int next(int quote) {
		int next = Quotes.closer(this.text, quote + 1, '"', 1);
		this.searchedTo = (next >= 0) ? next : this.text.length();
		return next;
	}

	private boolean opensPair(int quote) {
		char inside = Chars.toAscii(Chars.at(this.text, quote + 1));
		return !Chars.isInSpacedScript(Chars.at(this.text, quote - 1)) && inside > ' '
				&& "\",:;+}]".indexOf(inside) < 0;
	}

	private boolean closesPair(int quote, int partner) {
		char inside = this.text.charAt(partner - 1);
		return inside > ' ' && inside != '+' && !Chars.isInSpacedScript(Chars.at(this.text, partner + 1))
				&& !Chars.hasLineBreak(this.text, quote, partner) && !isFollowedBy(AFTER_KEY, partner)
				&& !isFollowedBy(AFTER_VALUE, partner);
	}

	private boolean isFollowedBy(Pattern pattern, int quote) {
		return Chars.matchesAt(pattern, this.text, quote + 1);
	}

}
