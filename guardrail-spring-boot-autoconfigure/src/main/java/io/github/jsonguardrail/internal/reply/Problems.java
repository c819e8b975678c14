package io.github.jsonguardrail.internal.reply;

import java.util.ArrayList;
import java.util.List;

import io.github.jsonguardrail.internal.type.JsonText;
import io.github.jsonguardrail.problem.Problem;

/**
 * Collects the problems of one reply, up to as many as a model can use.
 */
public final class Problems {

	private static final int LIMIT = 20;

	private static final int MAX_QUOTE_LENGTH = 40;

	private final List<Problem> found = new ArrayList<>();

	static String quote(String text) {
		return JsonText.quote(shorten(text, MAX_QUOTE_LENGTH));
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

	public void add(Problem problem) {
		if (!isFull() && !this.found.contains(problem)) {
			this.found.add(problem);
		}
	}

	public boolean isFull() {
		return this.found.size() >= LIMIT;
	}

	public boolean isEmpty() {
		return this.found.isEmpty();
	}

	public List<Problem> toList() {
		return List.copyOf(this.found);
	}

}
