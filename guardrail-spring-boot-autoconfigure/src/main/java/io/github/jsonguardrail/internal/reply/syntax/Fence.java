package io.github.jsonguardrail.internal.reply.syntax;

import java.util.Locale;
import java.util.Set;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;

/**
 * A run of three or more backticks, read as if it opened a code block.
 *
 * @param end the index after the backticks
 * @param languageStart where the word after them starts
 * @param languageEnd where that word ends, which is its start if there is none
 * @param content where the code block's content starts
 */
record Fence(int end, int languageStart, int languageEnd, int content) {

	static final String TICKS = "```";

	private static final Set<String> PLAIN_LANGUAGES = Set.of("", "text", "txt", "plaintext", "yaml", "yml");

	static Fence at(String text, int start) {
		int end = start;
		while (Chars.at(text, end) == '`') {
			end++;
		}
		int languageStart = (Chars.at(text, end) == ' ') ? end + 1 : end;
		int languageEnd = languageStart;
		while (Character.isLetter(Chars.at(text, languageStart))
				&& Character.isLetterOrDigit(Chars.at(text, languageEnd))) {
			languageEnd++;
		}
		return new Fence(end, languageStart, languageEnd, JsonText.skipSpace(text, languageEnd));
	}

	/**
	 * Returns whether a fence starts at the index, with nothing else on its line.
	 */
	static boolean isLine(String text, int index) {
		return text.startsWith(TICKS, index) && Chars.reachesLineEnd(text, index - 1, -1)
				&& Chars.reachesLineEnd(text, index + TICKS.length(), 1);
	}

	boolean namesLanguage() {
		return this.languageStart == this.end && this.languageEnd > this.end;
	}

	boolean namesJson(String text) {
		return text.regionMatches(true, this.languageStart, "json", 0, 4);
	}

	boolean namesProgrammingLanguage(String text) {
		return namesLanguage() && !namesJson(text)
				&& !PLAIN_LANGUAGES.contains(text.substring(this.end, this.languageEnd).toLowerCase(Locale.ROOT));
	}

}
