package io.github.jsonguardrail.internal.guard;

import java.util.List;

import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A rejected reply, with what the caller and the model are told about it.
 *
 * @param verdict why it is rejected
 * @param message the start of the exception's message
 * @param fatal whether the call ends, because no other reply would do better
 * @param reprompt what the model is told. Where it is null, the request is sent again as
 * it was.
 * @param source the result that a guardrail of the user's gave, if one did
 */
public record Rejection(Verdict verdict, String message, boolean fatal, @Nullable String reprompt,
		@Nullable OutputGuardrailResult source) implements Decision {

	public static Rejection ending(Verdict verdict, String message) {
		return new Rejection(verdict, message, true, null, null);
	}

	public static Rejection reprompting(Verdict verdict, String message, String reprompt) {
		return new Rejection(verdict, message, false, reprompt, null);
	}

	public List<Problem> problems() {
		return this.verdict.problems();
	}

	/**
	 * Returns the answer that a {@code Checked} could still deliver, with the problems as
	 * doubts, or else null.
	 */
	public Verdict.@Nullable Accepted withDoubts() {
		return (!this.fatal && this.verdict instanceof Verdict.Ungrounded ungrounded) ? ungrounded.withDoubts() : null;
	}

}
