package io.github.jsonguardrail.internal.reply;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.type.JsonText;
import io.github.jsonguardrail.problem.Problem;

/**
 * Collects the problems of one reply, up to as many as a model can use.
 */
public final class Problems {

	public static final int LIMIT = 20;

	private static final int MAX_QUOTE_LENGTH = 40;

	private static final Pattern LINE_BREAK = Pattern.compile("[\\v\\x1C-\\x1E]");

	private final List<Problem> found = new ArrayList<>();

	static String quote(String text) {
		return JsonText.quote(shorten(text, MAX_QUOTE_LENGTH));
	}

	public static Problem tooLong(int limit) {
		return new Problem("$", Problem.Kind.LIMIT_EXCEEDED, "the reply is longer than " + limit + " characters");
	}

	static String shorten(String text, int length) {
		if (text.length() <= length) {
			return text;
		}
		return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length) + "...";
	}

	public void add(JsonPath path, Problem.Kind kind, String message) {
		if (!isFull()) {
			add(new Problem(path.toString(), kind, message));
		}
	}

	/**
	 * Adds a problem as one line, so that no text from a reply can pose as another line
	 * of the reprompt.
	 */
	public void add(Problem problem) {
		if (isFull()) {
			return;
		}
		Problem line = new Problem(oneLine(problem.path()), problem.kind(), oneLine(problem.message()));
		if (!this.found.contains(line)) {
			this.found.add(line);
		}
	}

	private static String oneLine(String text) {
		return LINE_BREAK.matcher(text).replaceAll((match) -> Matcher.quoteReplacement(switch (match.group()) {
			case "\n" -> "\\n";
			case "\r" -> "\\r";
			default -> "\\u%04X".formatted((int) match.group().charAt(0));
		}));
	}

	public boolean isFull() {
		return this.found.size() >= LIMIT;
	}

	public boolean isEmpty() {
		return this.found.isEmpty();
	}

	public List<Problem> toList() {
		return isEmpty() ? List.of() : List.copyOf(this.found);
	}

}
