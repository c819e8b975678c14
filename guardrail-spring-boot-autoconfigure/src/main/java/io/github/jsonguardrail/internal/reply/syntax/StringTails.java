package io.github.jsonguardrail.internal.reply.syntax;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Quotes;

/**
 * Catches a block that seems to end inside its last string, because that string has an
 * unescaped quote before a closing bracket. The real end then follows on the same line.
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
		// Real prose starts with a space or punctuation, and has its quotes in pairs.
		boolean touches = "\0 .,;)`<".indexOf(Chars.at(text, block.end())) < 0;
		boolean odd = false;
		for (int i = block.end(); i < text.length() && text.charAt(i) != '\n'
				&& TemplateMarker.at(text, i) == null; i++) {
			if (Quotes.closes(quote, text.charAt(i))) {
				odd = !odd;
				boolean mentioned = Chars.at(text, i + 2) == text.charAt(i);
				if ((odd || touches) && !mentioned && isCloser(text, JsonText.skipSpace(text, i + 1))) {
					return true;
				}
			}
		}
		return false;
	}

	private static boolean isCloser(String text, int index) {
		char c = Chars.toAscii(Chars.at(text, index));
		return c == '}' || c == ']';
	}

}
