package io.github.jsonguardrail.internal.reply;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.reply.syntax.AnswerMark;
import io.github.jsonguardrail.internal.reply.syntax.Block;
import io.github.jsonguardrail.internal.reply.syntax.ScanResult;
import org.jspecify.annotations.Nullable;

/**
 * Holds a reply to what it marks as its final answer. Where a mark and unmarked JSON
 * differ, either may be the draft, so the reply is rejected.
 *
 * @param scalars what reads a value alone, or null where the answer is an object or a
 * list
 */
record MarkedAnswers(@Nullable LoneValues scalars) implements AmbiguityRule {

	/**
	 * Matches a number or a word as group 1. It also matches a LaTeX command, with no
	 * group, so that its name is not taken for a word.
	 */
	private static final Pattern WORD = Pattern.compile("\\\\[a-zA-Z]++|(-?\\d++(?:\\.\\d++)?+|\\p{L}++)");

	private static final Pattern JSON_INSIDE = Pattern.compile("\\[|\\{\\s*+[\"']");

	/**
	 * Returns the value alone that the marks hold, provided that they all hold the same.
	 */
	static @Nullable Answer loneValue(ScanResult scan, LoneValues values) {
		List<AnswerMark> marks = scan.marks();
		String reply = scan.text();
		String json = marks.isEmpty() ? null : values.read(marks.get(0).content(reply));
		if (json == null || !marks.stream()
			.allMatch((mark) -> mark.isClosed() && !mark.isNegated(reply)
					&& json.equals(values.read(mark.content(reply))))) {
			return null;
		}
		return new Answer(scan, marks.get(0).start(), marks.get(marks.size() - 1).end(), json);
	}

	@Override
	public boolean rejects(Answer answer) {
		ScanResult scan = answer.scan();
		Block block = scan.answer();
		if (scan.marks().isEmpty() || block == null) {
			return false;
		}
		// A mark may repeat the answer with its envelope or without.
		Set<List<String>> repetitions = new HashSet<>(List.of(words(answer.json()), words(block.json(scan.text()))));
		return scan.marks()
			.stream()
			.anyMatch((mark) -> mark.isNegated(scan.text())
					|| (!mark.contains(block) && differs(mark, answer, repetitions)));
	}

	private boolean differs(AnswerMark mark, Answer answer, Set<List<String>> repetitions) {
		String content = mark.content(answer.scan().text());
		String alone = (this.scalars != null) ? this.scalars.read(content) : null;
		if (alone != null) {
			return !alone.equals(answer.json());
		}
		List<String> words = words(content);
		if (repetitions.contains(words)) {
			return false;
		}
		if (this.scalars != null || JSON_INSIDE.matcher(content).find()) {
			return true;
		}
		// Earlier boxes hold the steps of a calculation, which an object need not repeat.
		List<AnswerMark> marks = answer.scan().marks();
		return mark.equals(marks.get(marks.size() - 1))
				&& !fitsValues(words, valuesOf(answer.json()), mark.start() < answer.start());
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
