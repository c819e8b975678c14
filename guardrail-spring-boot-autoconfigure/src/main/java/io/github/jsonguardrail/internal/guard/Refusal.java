package io.github.jsonguardrail.internal.guard;

import dev.langchain4j.guardrail.OutputGuardrailResult;
import org.jspecify.annotations.Nullable;

/**
 * What the caller and the model are told about a rejected reply.
 *
 * @param message the start of the exception's message
 * @param fatal whether the call ends, because no other reply would do better
 * @param reprompt what the model is told. Where it is null, the request is sent again as
 * it was.
 * @param source the result that a guardrail of the user's gave, if one did
 */
public record Refusal(String message, boolean fatal, @Nullable String reprompt,
		@Nullable OutputGuardrailResult source) {

	public static Refusal ending(String message) {
		return new Refusal(message, true, null, null);
	}

	public static Refusal reprompting(String message, String reprompt) {
		return new Refusal(message, false, reprompt, null);
	}

}
