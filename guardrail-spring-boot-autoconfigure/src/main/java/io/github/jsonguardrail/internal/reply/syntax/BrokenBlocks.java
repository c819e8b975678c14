package io.github.jsonguardrail.internal.reply.syntax;

import io.github.jsonguardrail.internal.json.Chars;

/**
 * Finds the end of a block after a syntax error, by counting brackets. Without an end, a
 * value inside the broken block could pass for the answer.
 */
final class BrokenBlocks {

	private BrokenBlocks() {
	}

	/**
	 * Returns where the block ends: after its matching closer, or before a fence line or
	 * a template's marker. The last two count even inside a string, since quotes cannot
	 * be trusted here.
	 */
	static int end(String text, int from, char opener, int depth) {
		char closer = (opener == '{') ? '}' : ']';
		int open = depth;
		boolean inString = false;
		for (int i = from; i < text.length(); i++) {
			char c = Chars.toAscii(text.charAt(i));
			if ((c == '`' && Fence.isLine(text, i)) || endsBlock(text, i, inString)) {
				return i;
			}
			if (c == '\\' && (Chars.at(text, i + 1) == '"' || Chars.at(text, i + 1) == '\\')) {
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
	 * Returns whether a marker ends the block. A string may well mention {@code <think>},
	 * so there an opening marker counts only at a line's start.
	 */
	private static boolean endsBlock(String text, int index, boolean inString) {
		TemplateMarker marker = TemplateMarker.at(text, index);
		return marker != null && (marker.role() != TemplateMarker.Role.OPENS || !inString
				|| Chars.reachesLineEnd(text, index - 1, -1));
	}

}
