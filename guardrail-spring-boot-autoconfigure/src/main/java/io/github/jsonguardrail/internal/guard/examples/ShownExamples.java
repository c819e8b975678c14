package io.github.jsonguardrail.internal.guard.examples;

import java.util.List;

/**
 * The examples of one call.
 *
 * @param nearestLast the examples, in the order in which the model sees them
 * @param replaceOutline whether they tell the model all that the outline would
 */
public record ShownExamples(List<ShownExample> nearestLast, boolean replaceOutline) {

	public static final ShownExamples NONE = new ShownExamples(List.of(), false);

	public boolean isEmpty() {
		return this.nearestLast.isEmpty();
	}

}
