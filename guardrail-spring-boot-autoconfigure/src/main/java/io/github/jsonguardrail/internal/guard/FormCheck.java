package io.github.jsonguardrail.internal.guard;

import java.io.IOException;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Names each place where an answer's JSON does not have the type's form, and then has the
 * value checked. An answer that did not bind is bound again with null for each value that
 * has a problem, so that the same reprompt can name what is wrong with the other values.
 *
 * @param bound the type
 * @param rigor how exactly the form must be kept
 * @param valueCheck the check that gets the value, or what is left of it
 */
record FormCheck(BoundType bound, Rigor rigor, @Nullable Check valueCheck) implements Check {

	/** Returns the check of JSON that is bound only later, as a tool's arguments are. */
	static Check ofJson(BoundType bound, ReadOptions options) {
		FormCheck form = new FormCheck(bound, Rigor.of(options, bound), null);
		return (candidate, input, findings) -> form.diagnose(Candidate.unbound(candidate.json(), false), findings);
	}

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		Candidate checked = candidate;
		Exception failure = candidate.bindingFailure();
		if (failure != null) {
			checked = explainAndSalvage(candidate, failure, findings);
		}
		else if (this.rigor == Rigor.STRICT || (this.rigor == Rigor.EXACT && !candidate.usual())) {
			diagnose(candidate, findings);
		}
		if (candidate.value() == null && !findings.hasProblems()) {
			findings.add(JsonPath.ROOT, Problem.Kind.NULL_VALUE, "this JSON stands for no value");
		}
		if (this.valueCheck != null) {
			this.valueCheck.check(checked, input, findings);
		}
	}

	private Diagnosis diagnose(Candidate candidate, Findings findings) {
		Diagnosis diagnosis = new Diagnosis(this.bound.mapper(), candidate, this.rigor, findings);
		try {
			ShapeWalker.walk(this.bound.mapper(), this.bound.answer(), candidate.json(), candidate.value(), diagnosis);
		}
		catch (IOException ex) {
			diagnosis.report(problemOf(ex));
		}
		return diagnosis;
	}

	private Candidate explainAndSalvage(Candidate unbound, Exception failure, Findings findings) {
		Diagnosis diagnosis = diagnose(unbound, findings);
		// A constructor or a deserializer of the developer's can reject what fits the
		// shape.
		FormProblem thrown = problemOf(failure);
		if (diagnosis.problemPaths().isEmpty() || (failure instanceof ValueInstantiationException
				&& diagnosis.problemPaths().stream().noneMatch(thrown.path()::overlaps))) {
			thrown.addTo(findings);
		}
		return (this.valueCheck == null || findings.isFull()) ? unbound : bindLeniently(diagnosis.salvagedJson());
	}

	private Candidate bindLeniently(String json) {
		try {
			Object value = this.bound.mapper()
				.readerFor(this.bound.content())
				.without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
				.readValue(json);
			return new Candidate(json, false, value, null);
		}
		catch (IOException | RuntimeException ex) {
			return new Candidate(json, false, null, ex);
		}
	}

	private static FormProblem problemOf(Exception failure) {
		Problem problem = BindingFailures.translate(failure);
		return new FormProblem(BindingFailures.path(failure), problem.kind(), problem.message());
	}

}
