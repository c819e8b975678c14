package io.github.jsonguardrail.internal.scan;

import java.util.List;

import io.github.jsonguardrail.internal.type.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes what surrounds JSON in a reply: code fences and reasoning tags.
 */
final class Markup {

	static final String FENCE = "```";

	private static final List<String> REASONING_TAGS = List.of("think", "thinking", "reasoning");

	private static final int MAX_ATTRIBUTES_LENGTH = 100;

	private Markup() {
	}

	/**
	 * Returns whether a fence starts at the index, with nothing else on its line.
	 */
	static boolean isFenceLine(String text, int index) {
		return text.startsWith(FENCE, index) && reachesLineEnd(text, index - 1, -1)
				&& reachesLineEnd(text, index + FENCE.length(), 1);
	}

	private static boolean reachesLineEnd(String text, int from, int step) {
		int i = from;
		while (Lexer.at(text, i) == ' ' || Lexer.at(text, i) == '\t') {
			i += step;
		}
		return i < 0 || i >= text.length() || text.charAt(i) == '\n' || text.charAt(i) == '\r';
	}

	static boolean isClosingTag(String text, int index) {
		return Lexer.at(text, index + 1) == '/' && tag(text, index) != null;
	}

	/**
	 * Returns the reasoning tag whose {@code <} is at the index, if there is one.
	 */
	static @Nullable Tag tag(String text, int index) {
		boolean closing = Lexer.at(text, index + 1) == '/';
		int start = closing ? index + 2 : index + 1;
		int end = start;
		while (Character.isLetter(Lexer.at(text, end))) {
			end++;
		}
		for (String name : REASONING_TAGS) {
			if (name.length() == end - start && text.regionMatches(true, start, name, 0, name.length())) {
				int close = tagEnd(text, end);
				return (close >= 0) ? new Tag(name, closing, close) : null;
			}
		}
		return null;
	}

	private static int tagEnd(String text, int afterName) {
		int first = JsonText.skipSpace(text, afterName);
		boolean hasAttribute = false;
		for (int i = first; i < first + MAX_ATTRIBUTES_LENGTH && i < text.length() && text.charAt(i) != '<'; i++) {
			if (text.charAt(i) == '>') {
				return (i == first || (hasAttribute && first > afterName)) ? i + 1 : -1;
			}
			hasAttribute |= text.charAt(i) == '=';
		}
		return -1;
	}

	record Tag(String name, boolean closing, int end) {
	}

}
