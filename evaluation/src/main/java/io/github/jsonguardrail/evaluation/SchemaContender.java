package io.github.jsonguardrail.evaluation;

import java.util.List;

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.problem.Problem;

/**
 * A way to get answers in the form of a user's own JSON Schema.
 */
interface SchemaContender {

	/**
	 * Answers a task from a file.
	 * @param prompt the instruction and the text
	 * @param text the text alone, where a quotation must be found
	 */
	Delivery answer(String prompt, String text);

	/**
	 * What the caller got.
	 *
	 * @param value the answer
	 * @param doubts the paths that are marked for review
	 */
	record Delivery(Object value, List<String> doubts) {

		static Delivery unmarked(Object value) {
			return new Delivery(value, List.of());
		}

		static Delivery of(Checked<?> answer) {
			return new Delivery(answer.value(), answer.doubts().stream().map(Problem::path).toList());
		}

	}

}
