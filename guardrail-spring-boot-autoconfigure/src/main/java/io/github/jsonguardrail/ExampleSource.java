package io.github.jsonguardrail;

import java.util.List;

/**
 * Finds the reviewed examples that a model is shown before it answers. A bean of this
 * type serves each output of the type {@code T}. {@link ScopedExamples} is a ready-made
 * one.
 * <p>
 * Examples go to the model as they are. They pass no input guardrail and no request
 * transformer, so mask beforehand what those would mask. A {@code ChatModelListener} and
 * a client's request log see them, as they see all of a request.
 *
 * @param <T> the output type
 */
@FunctionalInterface
public interface ExampleSource<T> {

	/**
	 * Finds the examples for one call. It is asked once, on the thread that sends the
	 * call's first request, and an exception fails the call.
	 * <p>
	 * The starter shows the first {@code examples.count} of them. It passes over one
	 * whose text is the call's own, one that is too long, and one whose truth does not
	 * have the output's form.
	 * @param query the call's text and arguments
	 * @return the nearest first, or none
	 */
	List<Example<T>> nearest(ExampleQuery query);

}
