package io.github.jsonguardrail.internal.scan;

import java.util.regex.Pattern;

/**
 * Finds the end of a property's string that has unescaped quotes in it. They must come in
 * pairs that hug their text, and the string must be unable to end at any of them.
 */
final class InnerQuotes {

	private static final String KEY = "(?:[\"'“][^\"'”\\n]{0,100}+[\"'”]|[\\w$]{1,100}+)\\s*+[:：]";

	/** What follows the quote that ends a property's value. */
	private static final Pattern AFTER_VALUE = Pattern
		.compile("[ \\t\\r]*+(?:\\n\\s*+" + KEY + "|\\s*+(?:[,，]\\s*+" + KEY + "|[,，]?\\s*+(?:[}｝]|/[/*]|# )))");

	private static final Pattern AFTER_KEY = Pattern.compile("\\s*+[:：=]");

	private final String text;

	/** Remembered, so that many broken strings do not each search the same text. */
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
		// Doubled quotes around the whole may be meant as single ones.
		boolean doubled = pairs == 1 && first == opener + 1 && Lexer.at(this.text, quote - 1) == '"';
		return (pairs == 0 || doubled) ? -1 : quote;
	}

	private int next(int quote) {
		int next = Quotes.closer(this.text, quote + 1, '"', 1);
		this.searchedTo = (next >= 0) ? next : this.text.length();
		return next;
	}

	private boolean opensPair(int quote) {
		char inside = Lexer.plain(Lexer.at(this.text, quote + 1));
		return !Lexer.isSpacedScript(Lexer.at(this.text, quote - 1)) && inside > ' ' && "\",:;+}]".indexOf(inside) < 0;
	}

	private boolean closesPair(int quote, int partner) {
		char inside = this.text.charAt(partner - 1);
		return inside > ' ' && inside != '+' && !Lexer.isSpacedScript(Lexer.at(this.text, partner + 1))
				&& !Lexer.hasLineBreak(this.text, quote, partner) && !isFollowedBy(AFTER_KEY, partner)
				&& !isFollowedBy(AFTER_VALUE, partner);
	}

	private boolean isFollowedBy(Pattern pattern, int quote) {
		return Lexer.matchesAt(pattern, this.text, quote + 1);
	}

}
