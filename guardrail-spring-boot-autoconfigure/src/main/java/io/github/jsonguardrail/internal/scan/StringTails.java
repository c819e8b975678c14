package io.github.jsonguardrail.internal.scan;

import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Catches a block that ends inside its last string, at an unescaped quote and a closer,
 * where the rest of the string has brackets enough to pass for prose.
 */
final class StringTails {

	private StringTails() {
	}

	/**
	 * Returns whether the rest of a block's line has a quote and a closer that may be the
	 * true end of its last string.
	 */
	static boolean follow(String text, Block block) {
		int last = block.end() - 1;
		while (last > block.start() && (isCloser(text, last) || text.charAt(last) == ' ')) {
			last--;
		}
		if (!Quotes.isQuoteLike(text.charAt(last))) {
			return false;
		}
		char quote = (text.charAt(last) == '’') ? '‘' : text.charAt(last);
		// Prose that follows a whole block leaves a space, and has its quotes in pairs.
		boolean touches = "\0 .,;)`<".indexOf(Lexer.at(text, block.end())) < 0;
		boolean odd = false;
		for (int i = block.end(); i < text.length() && text.charAt(i) != '\n'
				&& ReasoningMarker.at(text, i) == null; i++) {
			if (Quotes.closes(quote, text.charAt(i))) {
				odd = !odd;
				boolean mentioned = Lexer.at(text, i + 2) == text.charAt(i);
				if ((odd || touches) && !mentioned && isCloser(text, JsonText.skipSpace(text, i + 1))) {
					return true;
				}
			}
		}
		return false;
	}

	private static boolean isCloser(String text, int index) {
		char c = Lexer.plain(Lexer.at(text, index));
		return c == '}' || c == ']';
	}

}
