package io.github.jsonguardrail.internal.service;

import java.util.List;
import java.util.stream.Collectors;

import dev.langchain4j.guardrail.GuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What a guardrail made of one reply.
 *
 * @param result the guardrail's result
 * @param text the clean JSON if the reply was accepted, and otherwise the reply
 * @param value the checked value, or null if the reply was rejected
 */
record Verdict(OutputGuardrailResult result, String text, @Nullable Object value) {

	String message() {
		List<GuardrailResult.Failure> failures = this.result.failures();
		return failures.stream().map(GuardrailResult.Failure::message).collect(Collectors.joining("; "));
	}

	/**
	 * Returns the problems of a rejected reply. A subclass's own failure is one problem,
	 * of the whole value.
	 */
	List<Problem> problems() {
		return (this.result.getFirstFailureException() instanceof InvalidReplyException invalid) ? invalid.problems()
				: List.of(new Problem("$", Problem.Kind.INVALID_VALUE, message()));
	}

}
