package io.github.jsonguardrail.internal.guard.examples;

import java.util.List;

import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleSource;

/**
 * Collects examples that are all known at start-up, and checks each one then.
 *
 * @param <T> the type of the truths
 */
public final class FixedExamples<T> {

	private final ExamplePicker picker;

	private final ExampleIndex<T> index = new ExampleIndex<>();

	private boolean anyTooLong;

	FixedExamples(ExamplePicker picker) {
		this.picker = picker;
	}

	/**
	 * Checks the examples of a list, and returns their source.
	 * @throws InvalidExampleException with the index of the first bad one
	 */
	public static <T> ExampleSource<T> of(List<Example<T>> examples, ExamplePicker picker) {
		FixedExamples<T> fixed = new FixedExamples<>(picker);
		for (int i = 0; i < examples.size(); i++) {
			try {
				fixed.add(examples.get(i));
			}
			catch (InvalidExampleException ex) {
				throw ex.at("The example at index " + i);
			}
		}
		return fixed.toSource();
	}

	/**
	 * Checks and adds an example. One that is longer than {@code examples.max-length} is
	 * left out, since it would crowd out others and never be shown.
	 */
	void add(Example<T> example) {
		if (this.picker.prepare(example).length() <= this.picker.maxLength()) {
			this.index.add(example);
		}
		else {
			this.index.remove(example.text());
			this.anyTooLong = true;
		}
	}

	ExampleSource<T> toSource() {
		if (this.anyTooLong && this.index.size() == 0) {
			throw new InvalidExampleException("each example is longer than examples.max-length, which is "
					+ this.picker.maxLength() + " characters");
		}
		return this.index;
	}

}
