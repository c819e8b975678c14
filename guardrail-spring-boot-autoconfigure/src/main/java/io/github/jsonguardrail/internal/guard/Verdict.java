package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Objects;

import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.Doubts;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What the pipeline made of one text. The text is accepted where there are no problems.
 *
 * @param value the checked value. A rejected text has one only where nothing is wrong
 * with it but values that are not in the input.
 * @param json the answer's clean JSON, or null where no single, well-formed answer was
 * found
 * @param repaired whether it took repair to get that JSON
 * @param problems why the text is rejected, up to as many as a model can use
 * @param doubts the values that a person should look at, if this value is delivered
 * @param evidence where in the input the values were found
 * @param ungrounded the places of the values that are not in the input, where the caller
 * can see doubts
 * @param refusal the words for the rejection, once a guardrail has chosen them
 */
public record Verdict(@Nullable Object value, @Nullable String json, boolean repaired, List<Problem> problems,
		List<Problem> doubts, List<Evidence> evidence, List<JsonPath> ungrounded, @Nullable Refusal refusal) {

	public Verdict(@Nullable Object value, @Nullable String json, boolean repaired, List<Problem> problems,
			List<Problem> doubts, List<Evidence> evidence, @Nullable Refusal refusal) {
		this(value, json, repaired, problems, doubts, evidence, List.of(), refusal);
	}

	public static Verdict accepted(Object value, String json, boolean repaired) {
		return new Verdict(value, json, repaired, List.of(), List.of(), List.of(), null);
	}

	/** Returns the verdict on a text in which no answer was found. */
	public static Verdict rejected(List<Problem> problems) {
		return rejected(problems, null);
	}

	public static Verdict rejected(List<Problem> problems, @Nullable String json) {
		return new Verdict(null, json, false, problems, List.of(), List.of(), null);
	}

	public boolean isAccepted() {
		return this.problems.isEmpty();
	}

	/** Returns whether all the problems are values that are not in the input. */
	public boolean failsOnlyGrounding() {
		return !isAccepted() && this.value != null;
	}

	/** Returns the value of an accepted text. */
	public Object requireValue() {
		return Objects.requireNonNull(this.value, "A rejected reply has no value");
	}

	/** Returns the JSON of an accepted text. */
	public String requireJson() {
		return Objects.requireNonNull(this.json, "The reply has no answer");
	}

	/** Returns the words of a rejection that has been given them. */
	public Refusal requireRefusal() {
		return Objects.requireNonNull(this.refusal, "The verdict has not been worded");
	}

	/**
	 * Returns the verdict with which this value is delivered. Values that are not in the
	 * input are among the doubts already, and no longer count as problems.
	 */
	public Verdict acceptedWith(List<Problem> moreDoubts) {
		Doubts all = new Doubts();
		this.doubts.forEach(all::add);
		moreDoubts.forEach(all::add);
		return new Verdict(requireValue(), this.json, this.repaired, List.of(), all.toList(), this.evidence, null);
	}

	public Verdict with(Refusal words) {
		return new Verdict(this.value, this.json, this.repaired, this.problems, this.doubts, this.evidence,
				this.ungrounded, words);
	}

}
