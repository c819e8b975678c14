package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.function.UnaryOperator;

import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.problem.Problem;

/**
 * Takes a text to a verdict: find, mend, bind, and then the checks.
 * <p>
 * It runs in two halves, because a subclass of the guardrail may replace the first.
 * {@link #read} needs only the text, and runs the checks that belong to the type.
 * {@link #review} runs those that belong to the call, on a value that anyone may have
 * bound.
 *
 * @param reader what finds, mends and binds the answer
 * @param repairs what mends the values that do not fit the type, in their order
 * @param typeChecks the checks of the first half, in their order
 * @param callChecks the checks of the second half, in their order
 */
public record Pipeline(ReplyReader reader, List<UnaryOperator<Candidate>> repairs, List<Check> typeChecks,
		List<Check> callChecks) {

	/** Runs both halves, for a caller who cannot see doubts. */
	public Verdict judge(String text, RequestedFormat requested, Input input) {
		return review(read(text, requested), input, false);
	}

	/** Finds the answer in a text, binds it, and runs the checks of the type. */
	public Verdict read(String text, RequestedFormat requested) {
		Findings findings = new Findings();
		if (this.reader.bound().shape() instanceof Shape.Unbindable unbindable) {
			// The error is in the type, so say that, whatever the reply holds.
			return Verdict.rejected(List.of(new Problem("$", Problem.Kind.UNBINDABLE_TYPE, unbindable.reason())));
		}
		Candidate candidate = this.reader.read(text, requested, findings);
		if (candidate == null) {
			return Verdict.rejected(findings.problems());
		}
		candidate = mend(candidate);
		boolean wellFormed = !findings.hasProblems();
		run(this.typeChecks, candidate, Input.UNKNOWN, findings);
		if (findings.hasProblems()) {
			return wellFormed ? Verdict.rejected(findings.problems(), candidate.json())
					: Verdict.rejected(findings.problems());
		}
		return Verdict.of(this.reader.withoutAlias(candidate), findings);
	}

	/**
	 * Finds the answer as {@link #read} does, for code of the user's to bind. The value
	 * of an accepted verdict is the JSON itself.
	 */
	public Verdict extract(String text, RequestedFormat requested) {
		if (this.reader.bound().loneValue() != null) {
			// Once it is out of its envelope, {"value": "high"} would pass as the value
			// alone, whose letter case is free. So a scalar is checked before that.
			Verdict read = read(text, requested);
			return (read instanceof Verdict.Accepted scalar)
					? Verdict.accepted(scalar.json(), scalar.json(), scalar.repaired())
					: Verdict.rejected(read.problems());
		}
		Findings findings = new Findings();
		Candidate found = this.reader.find(text, requested, findings);
		found = (found != null) ? mend(found) : null;
		return (found != null && !findings.hasProblems())
				? Verdict.accepted(found.json(), found.json(), found.repaired())
				: Verdict.rejected(findings.problems());
	}

	/**
	 * Runs the first half without binding, for a tool's arguments, which the tool binds
	 * to its parameters. The value of an accepted verdict is the JSON itself.
	 */
	public Verdict readUnbound(String text, RequestedFormat requested) {
		Verdict found = extract(text, requested);
		if (!(found instanceof Verdict.Accepted accepted)) {
			return found;
		}
		Findings findings = new Findings();
		run(this.typeChecks, accepted.candidate(), Input.UNKNOWN, findings);
		return Verdict.of(accepted.candidate(), findings);
	}

	/**
	 * Runs the checks of the call on what has been read.
	 * @param acceptsDoubts whether the caller can see doubts
	 */
	public Verdict review(Verdict read, Input input, boolean acceptsDoubts) {
		Candidate candidate = read.candidate();
		if (candidate == null || this.callChecks.isEmpty()) {
			return read;
		}
		Findings findings = new Findings(acceptsDoubts);
		read.problems().forEach(findings::add);

		run(this.callChecks, candidate, input, findings);
		return Verdict.of(candidate, findings);
	}

	private static void run(List<Check> checks, Candidate candidate, Input input, Findings findings) {
		for (Check check : checks) {
			check.check(candidate, input, findings);
		}
	}

	private Candidate mend(Candidate found) {
		Candidate mended = found;
		for (UnaryOperator<Candidate> repair : this.repairs) {
			mended = repair.apply(mended);
		}
		return mended;
	}

}
