package io.github.jsonguardrail.internal.guard.examples;

import java.util.List;

import io.github.jsonguardrail.Example;

/**
 * The examples of one call.
 *
 * @param nearestLast the examples, in the order in which the model sees them
 * @param replaceOutline whether they tell the model all that the outline would
 */
public record ShownExamples(List<ShownExample> nearestLast, boolean replaceOutline) {

	public static final ShownExamples NONE = new ShownExamples(List.of(), false);

	/** Returns the examples as a caller is told of them. */
	public List<Example<?>> toList() {
		return this.nearestLast.stream().<Example<?>>map(ShownExample::example).toList();
	}

}
