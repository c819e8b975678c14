package io.github.jsonguardrail;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.internal.loop.Guard;
import io.github.jsonguardrail.internal.loop.PlainCalls;
import io.github.jsonguardrail.internal.loop.PreviewedCall;

/**
 * The typed stream of a plain model.
 */
final class ModelStream<T> extends PreviewedCall<T, TypedStream<T>> implements TypedStream<T> {

	ModelStream(Guard guard, StreamingChatModel model, ChatRequest request) {
		super(PlainCalls.stream(guard, JsonExtractorOutputGuardrail.class, model, request));
	}

}
