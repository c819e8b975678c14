package io.github.jsonguardrail.internal.reply;

import java.util.List;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Punctuation;

/**
 * Rejects an answer where the prose around it gives another value alone, as in
 * {@code {"value": "LOW"} Actually, HIGH.} It never takes that other value, since the
 * prose may only mention it.
 */
record Restatements(LoneValues values, boolean optional) implements AmbiguityRule {

	/**
	 * Matches a cue, which shows that the value after it is given as an answer, and not
	 * just mentioned.
	 */
	private static final Pattern CUE = Pattern.compile(
			"(?:[" + Punctuation.OTHER_COLONS + "]|(?<=[\\p{L}\\p{M}*]):)(?:\\*\\*)?[\\h▁Ġ]*+|"
					+ "(?:[:→]|[-=]>|\\b(?:actually|rather|or|instead|meant?|wait|no|sorry|correction|so|is|be|it's"
					+ "|returns?|returning|output|answer(?: with)?|make (?:it|that)),?)(?:\\*\\*)?[\\h▁Ġ]++",
			Pattern.CASE_INSENSITIVE);

	private static final Pattern LINE_END = Pattern.compile("\\R|</?\\w{1,20}+>");

	private static final Pattern CLAUSE_END = Pattern.compile(
			LINE_END + "|[,;.!]\\s|\\s[(–—-]|[{}]|\\s(?:because|since)\\s|[，；！（" + Punctuation.OTHER_FULL_STOPS + "]");

	private static final Pattern CITATION = Pattern.compile(
			"\\b(?:sources?|ref(?:erence)?s?|citations?|footnotes?|see)[:：*\\h]{1,6}+\\[\\d{1,3}]",
			Pattern.CASE_INSENSITIVE);

	private static final Pattern LOOSE_ENDS = Pattern.compile("^[\\s,.>#*]++|[!*]{1,4}\\.?$");

	private static final Pattern FENCE_LINE = Pattern.compile("\\s*+```\\w*+\\s*+");

	private static final int MAX_LENGTH = 200;

	/**
	 * Returns whether the prose gives another value. That counts where it is the whole
	 * line before the answer, or where it ends a later line, alone or after a cue. A
	 * constant also counts at the end of a clause. A number does not, since in "is 4, 7
	 * or 9" it is one of a list.
	 */
	@Override
	public boolean rejects(Answer answer) {
		String json = answer.json();
		String before = answer.textBefore();
		String after = answer.textAfter();

		List<String> earlier = before.lines()
			.filter((line) -> !line.isBlank() && !FENCE_LINE.matcher(line).matches())
			.toList();
		return (!earlier.isEmpty() && differs(earlier.get(earlier.size() - 1), json))
				|| (this.values.areWords() ? CLAUSE_END : LINE_END)
					.splitAsStream(CITATION.matcher(after).replaceAll(""))
					.anyMatch((part) -> endsWithAnother(part.strip(), json));
	}

	private boolean endsWithAnother(String part, String json) {
		String end = part.substring(Math.max(0, part.length() - MAX_LENGTH));
		return !part.isEmpty() && (differs(part, json)
				|| CUE.matcher(end).results().anyMatch((cue) -> differs(end.substring(cue.end()), json)));
	}

	private boolean differs(String text, String json) {
		String bare = LOOSE_ENDS.matcher(text).replaceAll("");
		String other = this.values.read(bare);
		if (other == null && this.optional && Decoration.peel(bare).contains("None")) {
			other = "null";
		}
		return other != null && !other.equals(json);
	}

}
