package io.github.jsonguardrail.internal.call;

import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardrailResults;
import io.github.jsonguardrail.internal.guard.Rejection;
import io.github.jsonguardrail.internal.guard.Reply;

/** Makes the one exception that ends a call without an accepted reply. */
public final class CallFailures {

	private CallFailures() {
	}

	/**
	 * Returns the exception for a call whose last reply has been rejected.
	 * @param last the rejection of that reply
	 */
	public static OutputGuardrailException noValidReply(GuardedAnswer call, Reply reply, Rejection last) {
		Guard guard = call.guard();
		Attempts attempts = call.attempts();
		InvalidReplyException cause = new InvalidReplyException(guard.summarize(last.problems()), attempts.rejected(),
				call.record().usage().total(), call.caller().toolExecutions());
		OutputGuardrailResult result = GuardrailResults.of(reply.message(), last, guard);
		Throwable usersCause = result.getFirstFailureException();
		if (usersCause != null && !(usersCause instanceof InvalidReplyException)) {
			cause.initCause(usersCause);
		}
		int count = attempts.rejected().size();
		String message = "%s. %s got no valid %s in %d %s%s. Last problems: %s".formatted(last.message(), call.site(),
				guard.typeName(), count, (count == 1) ? "attempt" : "attempts",
				(attempts.left() > 0 && attempts.isOverBudget()) ? ", which used up its token budget" : "",
				cause.getMessage());
		return new OutputGuardrailException(message, cause, result);
	}

}
