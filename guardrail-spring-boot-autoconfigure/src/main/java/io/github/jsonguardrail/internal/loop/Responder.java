package io.github.jsonguardrail.internal.loop;

import java.util.Set;
import java.util.function.Supplier;

import dev.langchain4j.guardrail.ChatExecutor;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import org.jspecify.annotations.Nullable;

/**
 * A blocking or a streaming model, with what the loop must know about it. The two
 * interfaces have no parent in common.
 *
 * @param <M> the kind of model
 */
record Responder<M>(M model, @Nullable ModelProvider provider, Set<Capability> capabilities,
		@Nullable ChatRequestParameters defaults, Supplier<ChatExecutor.AbstractBuilder<?>> executors) {

	static Responder<ChatModel> of(ChatModel model) {
		return new Responder<>(model, model.provider(), model.supportedCapabilities(), model.defaultRequestParameters(),
				() -> ChatExecutor.builder(model));
	}

	static Responder<StreamingChatModel> of(StreamingChatModel model) {
		return new Responder<>(model, model.provider(), model.supportedCapabilities(), model.defaultRequestParameters(),
				() -> ChatExecutor.builder(model));
	}

}
