package io.github.jsonguardrail.internal.guard;

import java.util.List;

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.problem.Problem;

/**
 * The {@link Checked} that callers get. As a record it is plain JSON to Jackson 2 and 3.
 *
 * @param <T> the output type
 * @param value the answer
 * @param doubts the values that may be wrong
 * @param evidence where in the input the values were found
 */
public record CheckedValue<T>(T value, List<Problem> doubts, List<Evidence> evidence) implements Checked<T> {

	private static final Problem UNCHECKED = new Problem("$", Problem.Kind.TRUNCATED,
			"this is a preview, which has not been checked");

	/** Returns a value that has not been checked, such as a preview. It needs review. */
	public static <T> CheckedValue<T> of(T value) {
		return new CheckedValue<>(value, List.of(UNCHECKED), List.of());
	}

	/** Returns an answer that a guard has accepted. */
	static CheckedValue<Object> of(Verdict.Accepted answer, Guard guard) {
		return new CheckedValue<>(answer.value(), answer.doubts(), answer.evidence());
	}

	/** Leaves out the evidence, each piece of which holds a whole input. */
	@Override
	public String toString() {
		return "Checked[value=" + this.value + ", doubts=" + this.doubts + "]";
	}

}
