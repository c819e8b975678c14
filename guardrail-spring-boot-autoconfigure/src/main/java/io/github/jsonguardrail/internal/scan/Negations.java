package io.github.jsonguardrail.internal.scan;

import java.util.List;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Recognizes a block that the model names only to rule it out, as in {@code It is not
 * {"name": "Bergen"}}.
 */
final class Negations {

	private static final List<String> PHRASES = List.of("not", "not be", "not this", "cannot be", "never", "neither",
			"nor", "isn't", "isn’t", "wasn't", "wasn’t", "can't be", "can’t be", "shouldn't be", "wouldn't be",
			"rather than", "instead of", "as opposed to", "in place of");

	/** These end in "not", and rule nothing out: "Spam or not: {...}". */
	private static final List<String> IDIOMS = List.of("or not", "why not");

	/** What may stand between the phrase and the block, besides white space. */
	private static final String FILLERS = "*_`\"'“‘($:：";

	private static final int MAX_GAP = 40;

	private static final Pattern CONJUNCTION = Pattern.compile("[\\s,`*]*+(?:(?:or|and|/)[\\s`*]*+)?",
			Pattern.CASE_INSENSITIVE);

	private Negations() {
	}

	/** Returns whether a negation stands right before an index. */
	static boolean precede(String text, int index) {
		int end = index;
		while (end > index - MAX_GAP && end > 0) {
			char c = text.charAt(end - 1);
			if (JsonText.isSpace(c) || FILLERS.indexOf(c) >= 0 || Chars.startsFalseSpace(text, end - 1)) {
				end--;
			}
			else if (text.regionMatches(true, end - "```json".length(), "```json", 0, "```json".length())) {
				end -= "```json".length();
			}
			else {
				break;
			}
		}
		return endsWithAny(text, end, PHRASES) && !endsWithAny(text, end, IDIOMS);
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

	private static boolean endsWithAny(String text, int end, List<String> phrases) {
		for (String phrase : phrases) {
			int start = end - phrase.length();
			if (text.regionMatches(true, start, phrase, 0, phrase.length())
					&& !Chars.isInSpacedScript(Chars.at(text, start - 1))) {
				return true;
			}
		}
		return false;
	}

}
