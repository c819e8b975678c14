package io.github.jsonguardrail.internal.scan;

/**
 * Reads the part of a block that follows a syntax error, where no grammar holds.
 */
final class BrokenBlocks {

	private BrokenBlocks() {
	}

	/**
	 * Returns where the block ends: after its matching closer, or before a fence line or
	 * a marker of reasoning. The last two count even inside a string, since quotes cannot
	 * be trusted here.
	 */
	static int end(String text, int from, char opener, int depth) {
		char closer = (opener == '{') ? '}' : ']';
		int open = depth;
		boolean inString = false;
		for (int i = from; i < text.length(); i++) {
			char c = Lexer.plain(text.charAt(i));
			if ((c == '`' && Fence.isLine(text, i)) || endsBlock(text, i, inString)) {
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
	 * A string may well mention a marker that opens reasoning, but not at a line's start.
	 */
	private static boolean endsBlock(String text, int index, boolean inString) {
		ReasoningMarker marker = ReasoningMarker.at(text, index);
		return marker != null && (marker.role() != ReasoningMarker.Role.OPENS || !inString
				|| Lexer.reachesLineEnd(text, index - 1, -1));
	}

}
