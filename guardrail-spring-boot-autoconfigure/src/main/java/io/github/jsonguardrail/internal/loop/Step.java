package io.github.jsonguardrail.internal.loop;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;

/**
 * What the loop wants done next. Transports only obey.
 *
 * @param <M> the kind of model
 */
sealed interface Step<M> {

	record Send<M>(M model, ChatRequest request) implements Step<M> {
	}

	record Deliver<M>(ChatResponse response) implements Step<M> {
	}

	record Fail<M>(RuntimeException error) implements Step<M> {
	}

}
