package io.github.jsonguardrail.internal.read;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.scan.AnswerMark;
import io.github.jsonguardrail.internal.scan.Block;
import org.jspecify.annotations.Nullable;

/**
 * Holds a reply to what it marks as its final answer. Where a mark and unmarked JSON
 * differ, either may be the draft, so the reply is rejected.
 *
 * @param reply the reply's text
 * @param marks its marks, in their order
 */
record MarkedAnswers(String reply, List<AnswerMark> marks) {

	/** A number or a word. A LaTeX command is neither, so it is matched to be dropped. */
	private static final Pattern WORD = Pattern.compile("\\\\[a-zA-Z]++|(-?\\d++(?:\\.\\d++)?+|\\p{L}++)");

	private static final Pattern JSON_INSIDE = Pattern.compile("\\[|\\{\\s*+[\"']");

	/**
	 * Returns the JSON of the value alone that each mark holds, if they all hold the
	 * same.
	 */
	@Nullable String loneValue(LoneValues values) {
		String json = this.marks.isEmpty() ? null : values.read(this.marks.get(0).content(this.reply));
		return (json != null && this.marks.stream()
			.allMatch((mark) -> mark.isClosed() && !mark.isNegated(this.reply)
					&& json.equals(values.read(mark.content(this.reply))))) ? json : null;
	}

	/**
	 * Returns whether a mark gives something else than the answer.
	 * @param scalars what reads a value alone, where the answer can be one
	 */
	boolean contradict(Block block, String json, @Nullable LoneValues scalars) {
		if (this.marks.isEmpty()) {
			return false;
		}
		Set<List<String>> wholes = new HashSet<>(List.of(words(json), words(block.json(this.reply))));
		for (AnswerMark mark : this.marks) {
			if (mark.isNegated(this.reply) || (!mark.contains(block) && differs(mark, block, json, wholes, scalars))) {
				return true;
			}
		}
		return false;
	}

	private boolean differs(AnswerMark mark, Block block, String json, Set<List<String>> wholes,
			@Nullable LoneValues scalars) {
		String content = mark.content(this.reply);
		String alone = (scalars != null) ? scalars.read(content) : null;
		if (alone != null) {
			return !alone.equals(json);
		}
		List<String> words = words(content);
		if (scalars != null || JSON_INSIDE.matcher(content).find()) {
			return !wholes.contains(words);
		}
		// Earlier boxes hold the steps of a calculation, which an object need not repeat.
		boolean last = mark.equals(this.marks.get(this.marks.size() - 1));
		return last && !wholes.contains(words) && !fitsValues(words, valuesOf(json), mark.start() < block.start());
	}

	/**
	 * Returns whether marked words agree with an object or a list, as {@code \boxed{13}}
	 * does with {@code {"answer": "13"}}.
	 * @param beforeJson whether the JSON comes later, and so is no draft of the mark
	 */
	private static boolean fitsValues(List<String> words, List<List<String>> values, boolean beforeJson) {
		List<String> all = values.stream().flatMap(List::stream).toList();
		if (words.isEmpty()) {
			return beforeJson;
		}
		// A number cannot correct an answer that has no number in it.
		boolean unrelated = words.stream().allMatch(MarkedAnswers::isNumber) && !all.isEmpty()
				&& all.stream().noneMatch(MarkedAnswers::isNumber);
		return unrelated || values.contains(words) || all.equals(words)
				|| (beforeJson && !Collections.disjoint(new HashSet<>(all), words));
	}

	private static boolean isNumber(String word) {
		return Character.isDigit(word.charAt(word.length() - 1));
	}

	private static List<List<String>> valuesOf(String json) {
		return JsonSlice.scalarsOf(json).stream().map(MarkedAnswers::words).toList();
	}

	private static List<String> words(String text) {
		return WORD.matcher(text.toLowerCase(Locale.ROOT))
			.results()
			.map((word) -> word.group(1))
			.filter(Objects::nonNull)
			.toList();
	}

}
