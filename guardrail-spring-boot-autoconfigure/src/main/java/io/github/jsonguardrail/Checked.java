package io.github.jsonguardrail;

import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.github.jsonguardrail.internal.guard.CheckedJson;
import io.github.jsonguardrail.internal.guard.CheckedValue;
import io.github.jsonguardrail.problem.Problem;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * An answer, with where its values came from and which of them a person should look at.
 * An AI service method can return one, also inside a {@code Result}, a future or a
 * {@link TypedStream}.
 * <p>
 * A <em>doubt</em> does not stop a {@code Checked}. A caller who takes the bare value
 * cannot see one, so there it is a rejection.
 * <p>
 * Jackson 2 and 3 write a {@code Checked} and read it back, with no module. The JSON has
 * {@code value}, {@code needsReview}, {@code doubts}, {@code confidence},
 * {@code evidence} and {@code texts}, which holds each quoted argument once. Of a
 * {@link Evidence#confidential() confidential} source it has the passage alone.
 * <p>
 * The application's mapper writes the value. As with any generic class, it adds the tag
 * of a polymorphic value only where it knows {@code T}: in a field, or with
 * {@code writerFor(new TypeReference<Checked<Pet>>() {})}. Jackson 3 cannot write a
 * {@code JsonNode} of Jackson 2, so declare a {@code Map} there.
 *
 * @param <T> the output type
 */
public interface Checked<T> {

	/**
	 * Returns the answer. It has passed binding, constraints and rules.
	 * @return the value
	 */
	T value();

	/**
	 * Returns the values that may be wrong, each with its path and the reason in words
	 * for a reviewer. Past 1,000 of them, one more doubt at {@code $} says that any value
	 * may be wrong.
	 * <p>
	 * Where several replies failed only {@link Verbatim}, the one with the fewest missing
	 * values is delivered. That also happens when the token budget is used up, or a later
	 * reply is cut or filtered.
	 * @return the doubts, or none
	 */
	List<Problem> doubts();

	/**
	 * Returns the passage of the input for each {@link Verbatim} value that was found
	 * there.
	 * @return the evidence, in the order of the answer
	 */
	List<Evidence> evidence();

	/**
	 * Returns how sure the model was of each value, from its token probabilities. It
	 * needs {@code review.min-confidence}. At the path of a list or a map stands how sure
	 * it was that no element is missing. An entry of a map is no surer than its key.
	 * @return a probability by path, where {@code $} is the whole answer; empty where
	 * there is none
	 */
	default Map<String, Double> confidence() {
		return Map.of();
	}

	/**
	 * Returns the reviewed examples that the model was shown. They are about other texts,
	 * so they are not in the JSON of a {@code Checked}.
	 * @return the examples in the order of the prompt, the nearest last; empty for a
	 * {@code Checked} that was read back
	 */
	default List<Example<?>> examples() {
		return List.of();
	}

	/**
	 * Returns whether a person should look at the answer. That is always so for a
	 * preview.
	 * @return whether there is any doubt
	 */
	default boolean needsReview() {
		return !doubts().isEmpty();
	}

	/**
	 * Creates a {@code Checked} without checking anything, such as for a test of the code
	 * that handles one. It has no confidence.
	 * @param <T> the output type
	 * @param value the answer
	 * @param doubts the values that may be wrong, or none
	 * @param evidence where in the input the values were found, or none
	 * @return a {@code Checked} that needs review if there is any doubt
	 */
	static <T> Checked<T> of(T value, List<Problem> doubts, List<Evidence> evidence) {
		return new CheckedValue<>(ensureNotNull(value, "value"), List.copyOf(ensureNotNull(doubts, "doubts")),
				List.copyOf(ensureNotNull(evidence, "evidence")), Map.of());
	}

	@JsonValue
	@SuppressWarnings("unused") // Jackson calls it.
	private CheckedJson<T> toJson() {
		return CheckedJson.of(this);
	}

	@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
	@SuppressWarnings("unused") // Jackson calls it.
	private static <T> Checked<T> fromJson(CheckedJson<T> json) {
		return CheckedValue.from(json);
	}

}
