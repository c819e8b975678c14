package io.github.jsonguardrail.internal.reply;

import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;

/**
 * What a guardrail made of a reply: a value with its clean JSON, or problems.
 */
record Reading(Object value, String json, List<Problem> problems) {

	static Reading accepted(Object value, String json) {
		return new Reading(value, json, List.of());
	}

	/** Reads a reply that the guardrail did not ask for. */
	static Reading validated(JsonExtractorOutputGuardrail<?> guardrail, String reply) {
		OutputGuardrailResult result = guardrail.validate(AiMessage.from(reply));
		return result.isSuccess()
				? accepted(result.successfulResult(), result.hasRewrittenResult() ? result.successfulText() : reply)
				: new Reading(null, null, ((InvalidReplyException) result.getFirstFailureException()).problems());
	}

	/** Reads the reply to a request. Such a call gives no JSON, so that is null. */
	static Reading asked(JsonExtractorOutputGuardrail<?> guardrail, String reply, ChatRequest request) {
		try {
			return accepted(guardrail.chat(new ScriptedModel(reply), request), null);
		}
		catch (OutputGuardrailException ex) {
			return new Reading(null, null, Starter.invalidReply(ex).problems());
		}
	}

	Reading withoutJson() {
		return new Reading(this.value, null, this.problems);
	}

	boolean isAccepted() {
		return this.problems.isEmpty();
	}

}
