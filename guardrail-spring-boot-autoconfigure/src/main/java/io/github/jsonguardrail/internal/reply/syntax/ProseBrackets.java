package io.github.jsonguardrail.internal.reply.syntax;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * Tells a list in a sentence from a subscript such as {@code row["a"]} or a citation such
 * as {@code [1]}, which are valid JSON too.
 */
final class ProseBrackets {

	private static final Pattern NUMBERS = Pattern.compile("\\[[1-9]\\d{0,2}(?:, ?\\d{1,3}|( ?[–-] ?\\d{1,3})){0,9}]");

	/** Words that announce a citation. */
	private static final Set<String> CITING = Set.of("see", "cf", "ref", "refs", "reference", "references", "source",
			"sources", "citation", "citations", "footnote", "footnotes");

	/** Words that announce a value. */
	private static final Set<String> STATING = Set.of("is", "are", "was", "be", "it's", "get", "gives", "returns",
			"answer", "result", "list", "actually", "rather", "instead", "mean", "meant", "just", "only", "or", "so");

	private static final int MAX_WORD_LENGTH = 12;

	private static final int MAX_SUBSCRIPT_LENGTH = 30;

	private final String text;

	private int subscriptEnd = -1;

	private int citationEnd = -1;

	ProseBrackets(String text) {
		this.text = text;
	}

	/**
	 * Returns the role of an array in prose, or null where it is neither a subscript nor
	 * a possible citation.
	 * @param afterFenced whether the last candidate was in a fence
	 */
	@Nullable BlockRole roleOf(Block block, boolean afterFenced) {
		if (Chars.at(this.text, JsonText.skipSpace(this.text, block.start() + 1)) == '{') {
			return null;
		}
		Matcher numbers = NUMBERS.matcher(this.text).region(block.start(), block.end());
		boolean several = this.text.substring(block.start(), block.end()).contains(",");
		boolean closed = block.unmendable() == null
				|| (block.end() - block.start() <= MAX_SUBSCRIPT_LENGTH && this.text.charAt(block.end() - 1) == ']');
		if (closed && isSubscript(block.start())) {
			this.subscriptEnd = block.end();
			return (several && block.candidate()) ? BlockRole.POSSIBLE_ANSWER : BlockRole.PROSE;
		}
		if (!block.candidate() || !numbers.matches()) {
			return null;
		}
		boolean announced = isAnnouncedAsCitation(block) || numbers.group(1) != null
				|| (!several && followsCitation(block.start()));
		if (announced || (isInSentence(block) && !several)) {
			this.citationEnd = block.end();
			return (afterFenced || (announced && !several)) ? BlockRole.PROSE : BlockRole.POSSIBLE_ANSWER;
		}
		this.citationEnd = -1;
		return (afterFenced && !(isLabelled(block) && several)) ? BlockRole.COMPETING_CANDIDATE : null;
	}

	/**
	 * Returns whether a list is given as a value, as in {@code Final: [1, 2]}, and not in
	 * passing.
	 */
	boolean isGivenAsValue(Block block) {
		return !isInSentence(block) && !isAnnouncedAsCitation(block);
	}

	private boolean isAnnouncedAsCitation(Block block) {
		return CITING.contains(wordBefore(block)) || Chars.at(this.text, block.end()) == '(';
	}

	private boolean isInSentence(Block block) {
		if (Chars.reachesLineEnd(this.text, block.start() - 1, -1)) {
			return Chars.at(this.text, block.end()) == ' ' && Character.isLetter(Chars.at(this.text, block.end() + 1));
		}
		return !isLabelled(block) && !STATING.contains(wordBefore(block));
	}

	private boolean isLabelled(Block block) {
		return StrayKey.isSeparator(Chars.at(this.text, JsonText.skipSpaceBack(this.text, block.start()) - 1));
	}

	private boolean followsCitation(int bracket) {
		return this.citationEnd >= 0 && Chars.onlyCommasBetween(this.text, this.citationEnd, bracket)
				&& !Chars.hasLineBreak(this.text, this.citationEnd, bracket);
	}

	private boolean isSubscript(int bracket) {
		char c = Chars.at(this.text, bracket - 1);
		return bracket == this.subscriptEnd || c == ')' || Chars.isInSpacedScript(c)
				|| (c == '_' && Character.isLetterOrDigit(Chars.at(this.text, bracket - 2)))
				|| (c == ']' && bracket != this.citationEnd && isSubscriptedByName(bracket - 1));
	}

	/**
	 * Returns whether a closing bracket ends a subscript that is not JSON, as in
	 * {@code a[i]}.
	 */
	private boolean isSubscriptedByName(int closer) {
		int start = wordStart(closer);
		return start < closer && Chars.at(this.text, start - 1) == '['
				&& Character.isLetterOrDigit(Chars.at(this.text, start - 2));
	}

	private String wordBefore(Block block) {
		int index = JsonText.skipSpaceBack(this.text, block.start());
		int end = index;
		while (end > index - MAX_WORD_LENGTH && ":：.*( ".indexOf(Chars.at(this.text, end - 1)) >= 0) {
			end--;
		}
		return this.text.substring(wordStart(end), end).toLowerCase(Locale.ROOT);
	}

	private int wordStart(int end) {
		int start = end;
		while (start > end - MAX_WORD_LENGTH
				&& (Character.isLetter(Chars.at(this.text, start - 1)) || Chars.at(this.text, start - 1) == '\'')) {
			start--;
		}
		return start;
	}

}
