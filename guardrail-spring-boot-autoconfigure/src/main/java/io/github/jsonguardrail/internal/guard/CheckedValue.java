package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Map;
import java.util.Objects;

import com.fasterxml.jackson.annotation.JsonCreator;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Checked} that callers get.
 *
 * @param <T> the output type
 */
public final class CheckedValue<T> implements Checked<T> {

	private static final Problem UNCHECKED = new Problem("$", Problem.Kind.TRUNCATED,
			"this is a preview, which has not been checked");

	private final T value;

	private final List<Problem> doubts;

	private final List<Evidence> evidence;

	private final Map<String, Double> confidence;

	/** This is no part of the answer, so it is neither compared nor stored. */
	private final transient @Nullable Origin origin;

	public CheckedValue(T value, List<Problem> doubts, List<Evidence> evidence, Map<String, Double> confidence) {
		this(value, doubts, evidence, confidence, null);
	}

	private CheckedValue(T value, List<Problem> doubts, List<Evidence> evidence, Map<String, Double> confidence,
			@Nullable Origin origin) {
		this.value = value;
		this.doubts = doubts;
		this.evidence = evidence;
		this.confidence = confidence;
		this.origin = origin;
	}

	/** Returns a value that has not been checked, such as a preview. It needs review. */
	public static <T> CheckedValue<T> of(T value) {
		return new CheckedValue<>(value, List.of(UNCHECKED), List.of(), Map.of());
	}

	/** Returns an answer that a guard has accepted. */
	static CheckedValue<Object> of(Verdict.Accepted answer, Guard guard) {
		return new CheckedValue<>(answer.value(), answer.doubts(), answer.evidence(), answer.confidence(),
				new Origin(guard, answer.model(), answer.examples()));
	}

	/** Reads stored JSON. A mapper that stores class names comes here directly. */
	@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
	public static <T> CheckedValue<T> from(CheckedJson<T> json) {
		return new CheckedValue<>(json.value(), json.doubts(), json.toEvidence(), json.confidence());
	}

	@Override
	public T value() {
		return this.value;
	}

	@Override
	public List<Problem> doubts() {
		return this.doubts;
	}

	@Override
	public List<Evidence> evidence() {
		return this.evidence;
	}

	@Override
	public Map<String, Double> confidence() {
		return this.confidence;
	}

	@Override
	public List<Example<?>> examples() {
		return (this.origin != null) ? this.origin.examples() : List.of();
	}

	/** Returns what gave the answer, or null where it was made by hand or read back. */
	public @Nullable Origin origin() {
		return this.origin;
	}

	@Override
	public boolean equals(@Nullable Object object) {
		return object instanceof CheckedValue<?> other && this.value.equals(other.value)
				&& this.doubts.equals(other.doubts) && this.evidence.equals(other.evidence)
				&& this.confidence.equals(other.confidence);
	}

	@Override
	public int hashCode() {
		return Objects.hash(this.value, this.doubts, this.evidence, this.confidence);
	}

	/** Leaves out the evidence, each piece of which holds a whole input. */
	@Override
	public String toString() {
		return "Checked[value=" + this.value + ", doubts=" + this.doubts + "]";
	}

	/**
	 * What gave an answer. A calibration learns from it how to compare values.
	 *
	 * @param guard the guard that accepted the answer
	 * @param model the model's name, where its response had one
	 * @param examples the examples that it was shown
	 */
	public record Origin(Guard guard, @Nullable String model, List<Example<?>> examples) {
	}

}
