package io.github.jsonguardrail.internal.scan;

import io.github.jsonguardrail.internal.type.JsonText;

/**
 * Reads the part of a block that follows a syntax error, where no grammar holds.
 */
final class BrokenBlocks {

	private static final String QUOTES = "\"'\\`“”‘’";

	private BrokenBlocks() {
	}

	/**
	 * Returns where the block ends: after its matching closer, or before a fence line or
	 * a closing reasoning tag. The last two count even inside a string, since quotes
	 * cannot be trusted here.
	 */
	static int end(String text, int from, char opener, int depth) {
		char closer = (opener == '{') ? '}' : ']';
		int open = depth;
		boolean inString = false;
		for (int i = from; i < text.length(); i++) {
			char c = text.charAt(i);
			if ((c == '`' && Markup.isFenceLine(text, i)) || (c == '<' && Markup.isClosingTag(text, i))) {
				return i;
			}
			if (c == '\\' && (Lexer.at(text, i + 1) == '"' || Lexer.at(text, i + 1) == '\\')) {
				i++;
			}
			else if (c == '"') {
				inString = !inString;
			}
			else if (!inString && (c == opener || c == closer)) {
				open += (c == opener) ? 1 : -1;
				if (open == 0) {
					return i + 1;
				}
			}
		}
		return text.length();
	}

	/**
	 * Returns whether one of the type's keys stands before a colon, in any sort of quotes
	 * or none.
	 */
	static boolean hasKey(String text, int from, int to, Target target) {
		for (int colon = from; colon < to; colon++) {
			if (text.charAt(colon) != ':') {
				continue;
			}
			int afterQuotes = JsonText.skipSpaceBack(text, colon);
			int end = afterQuotes;
			while (end > from && isQuoteLike(text.charAt(end - 1))) {
				end--;
			}
			boolean quoted = end < afterQuotes;
			int start = end;
			while (start > from
					&& (Lexer.isWordPart(text.charAt(start - 1)) || (quoted && text.charAt(start - 1) == ' '))) {
				start--;
			}
			if (start < end && target.isKey(text, start, end, quoted)) {
				return true;
			}
		}
		return false;
	}

	static boolean isQuoteLike(char c) {
		return QUOTES.indexOf(c) >= 0;
	}

}
