package io.github.jsonguardrail.internal.reply;

import java.util.List;

import io.github.jsonguardrail.problem.Problem;

/**
 * What reading a reply came to.
 */
public sealed interface Reading<T> {

	/**
	 * A value, with the clean JSON that it was bound from.
	 */
	record Bound<T>(T value, String json, boolean repaired) implements Reading<T> {
	}

	record Refused<T>(List<Problem> problems) implements Reading<T> {
	}

}
