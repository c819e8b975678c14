package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import io.github.jsonguardrail.internal.json.Chars;

/**
 * Recognizes a block that the model names only to rule it out, as in {@code It is not
 * {"name": "Bergen"}}.
 */
final class Negations {

	private static final List<String> PHRASES = List.of("not", "not be", "not this", "cannot be", "never", "neither",
			"nor", "isn't", "isn’t", "wasn't", "wasn’t", "can't be", "can’t be", "shouldn't be", "wouldn't be",
			"rather than", "instead of", "as opposed to", "in place of");

	/**
	 * Every answer in prose is checked, so it is compared only with the phrases that
	 * could match.
	 */
	private static final Map<Character, List<String>> PHRASES_BY_LAST_LETTER = PHRASES.stream()
		.collect(Collectors.groupingBy((phrase) -> lastLetter(phrase, phrase.length())));

	/** These end in "not", and rule nothing out: "Spam or not: {...}". */
	private static final List<String> IDIOMS = List.of("or not", "why not");

	private static final String JSON_FENCE = "```json";

	private static final int MAX_GAP = 40;

	private static final Pattern CONJUNCTION = Pattern.compile("[\\s,`*]*+(?:(?:or|and|/)[\\s`*]*+)?",
			Pattern.CASE_INSENSITIVE);

	private Negations() {
	}

	/** Returns whether a negation stands right before an index. */
	static boolean precede(String text, int index) {
		int end = index;
		while (end > index - MAX_GAP && end > 0) {

			if (isFiller(text, end - 1)) {
				end--;
			}
			else if (lastLetter(text, end) == 'n' && endsWith(text, end, JSON_FENCE)) {
				end -= JSON_FENCE.length();
			}
			else {
				break;
			}
		}
		List<String> phrases = PHRASES_BY_LAST_LETTER.get(lastLetter(text, end));
		return phrases != null && endsWithAny(text, end, phrases) && !endsWithAny(text, end, IDIOMS);
	}

	/**
	 * Returns whether a negation carries over from one block to the next, as in "not A or
	 * B".
	 */
	static boolean carryOver(String text, Block negated, Block next) {
		int from = negated.end();
		int to = next.start();
		return to - from <= MAX_GAP && CONJUNCTION.matcher(text).region(from, to).matches();
	}

	/** Returns whether a character may stand between the phrase and the block. */
	private static boolean isFiller(String text, int index) {
		return switch (text.charAt(index)) {
			case ' ', '\t', '\r', '\n', '*', '_', '`', '"', '\'', '“', '‘', '(', '$', ':', '：' -> true;
			default -> Chars.startsFalseSpace(text, index);
		};
	}

	private static boolean endsWithAny(String text, int end, List<String> phrases) {
		for (String phrase : phrases) {
			if (endsWith(text, end, phrase) && !Chars.isInSpacedScript(Chars.at(text, end - phrase.length() - 1))) {
				return true;
			}
		}
		return false;
	}

	private static boolean endsWith(String text, int end, String phrase) {
		return text.regionMatches(true, end - phrase.length(), phrase, 0, phrase.length());
	}

	private static char lastLetter(String text, int end) {
		return Character.toLowerCase(Chars.at(text, end - 1));
	}

}
