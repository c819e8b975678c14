package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Doubts;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What the pipeline made of a reply, or of a tool call's arguments.
 */
public sealed interface Verdict {

	static Accepted accepted(Object value, String json, boolean repaired) {
		return new Accepted(value, json, repaired, List.of(), List.of());
	}

	/** Returns the verdict on a text in which no answer was found. */
	static Rejected rejected(List<Problem> problems) {
		return new Rejected(problems, null, List.of());
	}

	/** Returns the verdict on an answer that has no usable value. */
	static Rejected rejected(List<Problem> problems, String json) {
		return new Rejected(problems, Candidate.unbound(json, false), List.of());
	}

	/** Returns the verdict that the checks' findings make on an answer. */
	static Verdict of(Candidate candidate, Findings findings) {
		Object value = candidate.value();
		if (value == null || findings.hasProblemsBesidesGrounding()) {
			return new Rejected(findings.problems(), Candidate.unbound(candidate.json(), false), findings.ungrounded());
		}
		Accepted answer = new Accepted(value, candidate.json(), candidate.repaired(), findings.doubts(),
				findings.evidence());
		return findings.hasProblems() ? new Ungrounded(answer, findings.problems(), findings.ungrounded()) : answer;
	}

	/** Returns what is wrong, up to as many problems as a model can use. */
	List<Problem> problems();

	/**
	 * Returns the answer for further checks, or null where the text has no well-formed
	 * one.
	 */
	@Nullable Candidate candidate();

	/** Returns the JSON of that answer, or null. */
	default @Nullable String json() {
		Candidate candidate = candidate();
		return (candidate != null) ? candidate.json() : null;
	}

	/**
	 * Returns where the values are that are not in the input, if the caller can see
	 * doubts.
	 */
	List<JsonPath> ungrounded();

	/**
	 * The answer has passed every check.
	 *
	 * @param value the checked value
	 * @param json the answer as clean JSON
	 * @param repaired whether it took repair to get that JSON
	 * @param doubts the values that a person should look at
	 * @param evidence where in the input the values were found
	 * @param confidence how sure the model was, by path, or empty where that is not known
	 * @param model the name of the model that answered, or null where it is not known
	 * @param examples the examples that the model was shown
	 */
	record Accepted(Object value, String json, boolean repaired, List<Problem> doubts, List<Evidence> evidence,
			Map<String, Double> confidence, @Nullable String model,
			List<Example<?>> examples) implements Verdict, Decision {

		/** Creates the verdict on a text, whoever wrote it. */
		public Accepted(Object value, String json, boolean repaired, List<Problem> doubts, List<Evidence> evidence) {
			this(value, json, repaired, doubts, evidence, Map.of(), null, List.of());
		}

		@Override
		public List<Problem> problems() {
			return List.of();
		}

		@Override
		public Candidate candidate() {
			return new Candidate(this.json, this.repaired, this.value, null);
		}

		@Override
		public List<JsonPath> ungrounded() {
			return List.of();
		}

		/** Returns this verdict with more doubts after its own. */
		public Accepted withDoubts(List<Problem> more) {
			if (more.isEmpty()) {
				return this;
			}
			Doubts all = new Doubts();
			this.doubts.forEach(all::add);
			more.forEach(all::add);
			return new Accepted(this.value, this.json, this.repaired, all.toList(), this.evidence, this.confidence,
					this.model, this.examples);
		}

		public List<Problem> doubtsOf(Problem.Kind kind) {
			return this.doubts.stream().filter((doubt) -> doubt.kind() == kind).toList();
		}

		public Accepted withConfidence(Map<String, Double> byPath) {
			return new Accepted(this.value, this.json, this.repaired, this.doubts, this.evidence, byPath, this.model,
					this.examples);
		}

		public Accepted withExamples(List<Example<?>> shown) {
			return new Accepted(this.value, this.json, this.repaired, this.doubts, this.evidence, this.confidence,
					this.model, shown);
		}

		public Accepted withModel(@Nullable String name) {
			return new Accepted(this.value, this.json, this.repaired, this.doubts, this.evidence, this.confidence, name,
					this.examples);
		}

	}

	/**
	 * Nothing is wrong with the answer but {@code @Verbatim} values that are not in the
	 * input.
	 *
	 * @param withDoubts the answer with those values as doubts, for when no attempt does
	 * better
	 */
	record Ungrounded(Accepted withDoubts, List<Problem> problems, List<JsonPath> ungrounded) implements Verdict {

		@Override
		public Candidate candidate() {
			return this.withDoubts.candidate();
		}

	}

	/** The answer cannot be used, or there is none. */
	record Rejected(List<Problem> problems, @Nullable Candidate candidate,
			List<JsonPath> ungrounded) implements Verdict {
	}

}
