package io.github.jsonguardrail.internal.call;

import dev.langchain4j.guardrail.ChatExecutor;
import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import org.jspecify.annotations.Nullable;

/**
 * The request of one attempt.
 *
 * @param <M> the kind of model
 * @param to who answers it
 * @param request the request as it is sent
 * @param requested the form that it asks for
 * @param correction what it says about a rejected reply, if anything
 * @param sample whether the reply is only compared with an answer, and never shown
 * @param exampleMessages how many of the request's messages are examples
 */
record Question<M>(Responder<M> to, ChatRequest request, RequestedFormat requested, @Nullable Correction correction,
		boolean sample, int exampleMessages) {

	/**
	 * Returns the list whose failed elements are asked for, or null where a whole answer
	 * is.
	 */
	@Nullable PartialList list() {
		return (this.correction != null) ? this.correction.list() : null;
	}

	Reply reply(ChatResponse response, GuardrailRequestParams parameters, Guard guard) {
		// A subclass of the guardrail may ask the model itself, through this executor.
		ChatExecutor executor = this.to.executors()
			.get()
			.chatRequest(this.request)
			.invocationContext(parameters.invocationContext())
			.build();
		// Guardrails and their listeners get the request without its examples. One could
		// take them for the call's input, or log them.
		OutputGuardrailRequest exchange = OutputGuardrailRequest.builder()
			.responseFromLLM(response)
			.chatRequest(Requests.withoutEarlier(this.request, this.exampleMessages))
			.chatExecutor(executor)
			.requestParams(parameters)
			.build();
		return new Reply(exchange, this.requested, guard.format(), false,
				EarlyStops.check(exchange, guard, guard.format()));
	}

}
