package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.util.List;

import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.read.BindingFailures;
import io.github.jsonguardrail.internal.read.ReadOptions;
import io.github.jsonguardrail.internal.verdict.Candidate;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Names each place where an answer's JSON does not have the type's form. Jackson stops at
 * the first such place, and coerces values that {@code strict} refuses.
 */
record FormCheck(BoundType bound, ReadOptions options) implements Check {

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		Exception failure = candidate.bindingFailure();
		if (failure != null || (this.options.isExactFor(this.bound) && !candidate.json().equals("null"))) {
			diagnose(candidate.json(), failure).forEach(findings::add);
		}
		if (candidate.value() == null && failure == null && !findings.hasProblems()) {
			findings.add(JsonPath.ROOT, Problem.Kind.NULL_VALUE, "this JSON stands for no value");
		}
	}

	private List<Problem> diagnose(String json, @Nullable Exception failure) {
		Findings found = new Findings();
		try {
			Diagnosis.run(this.bound.mapper(), this.bound.shape(), json, this.options.isExactFor(this.bound), found);
		}
		catch (IOException ex) {
			found.add(BindingFailures.translate(ex));
		}
		if (failure != null) {
			// The developer's own code can refuse what the shape allows.
			Problem first = BindingFailures.translate(failure);
			if (!found.hasProblems() || (failure instanceof ValueInstantiationException
					&& !found.hasProblemAround(JsonPath.parse(first.path())))) {
				found.add(first);
			}
		}
		return found.problems();
	}

}
