package io.github.jsonguardrail.internal.guard;

import java.util.List;

import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;

/**
 * One stage of the {@link Pipeline} after binding. An implementation is thread-safe, and
 * has its line in {@link GuardCompiler}.
 */
@FunctionalInterface
public interface Check {

	/**
	 * Looks at an answer. Each check runs on each answer that was found, also where the
	 * answer did not bind or an earlier check rejected it, so that one reprompt can name
	 * all the problems.
	 * @param candidate the answer's JSON, and its value if it has one
	 * @param input the call's messages and arguments
	 * @param findings what earlier stages found, to which this check adds
	 */
	void check(Candidate candidate, Input input, Findings findings);

	/** Returns a check that runs several in their order. */
	static Check allOf(List<Check> checks) {
		return (candidate, input, findings) -> checks.forEach((check) -> check.check(candidate, input, findings));
	}

}
