package io.github.jsonguardrail;

import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.github.jsonguardrail.problem.Problem;

/**
 * An answer, with where its values came from and which of them a person should look at.
 * An AI service method can return one, also inside a {@code Result}, a future or a
 * {@link TypedStream}.
 * <p>
 * A <em>doubt</em> does not stop a {@code Checked}. A caller who takes the bare value
 * cannot see one, so there it is a rejection.
 *
 * @param <T> the output type
 */
public interface Checked<T> {

	/**
	 * Returns the answer. It has passed binding, constraints and rules.
	 * @return the value
	 */
	@JsonProperty
	T value();

	/**
	 * Returns the values that may be wrong, each with its path and the reason. Past 1,000
	 * of them, one more doubt at {@code $} says that any value may be wrong.
	 * @return the doubts, or none
	 */
	@JsonProperty
	List<Problem> doubts();

	/**
	 * Returns the passage of the input for each {@link Verbatim} value that was found
	 * there. As JSON, a {@code Checked} has the text of an argument, and of any other
	 * source the passage alone, since a tool's result can hold what the reader must not
	 * see.
	 * @return the evidence, in the order of the answer
	 */
	@JsonProperty
	List<Evidence> evidence();

	/**
	 * Returns how sure the model was of each value, from its token probabilities. It
	 * needs {@code review.min-confidence}.
	 * @return a probability by path, where {@code $} is the whole answer; empty where
	 * there is none
	 */
	default Map<String, Double> confidence() {
		return Map.of();
	}

	/**
	 * Returns whether a person should look at the answer. That is always so for a
	 * preview.
	 * @return whether there is any doubt
	 */
	default boolean needsReview() {
		return !doubts().isEmpty();
	}

}
