package io.github.jsonguardrail;

import java.util.concurrent.CompletableFuture;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.internal.loop.Guard;
import io.github.jsonguardrail.internal.loop.PlainCall;
import io.github.jsonguardrail.internal.loop.PreviewedCall;
import io.github.jsonguardrail.internal.loop.Previews;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * The typed stream of a plain model.
 *
 * @param <T> the output type
 */
final class ModelStream<T> extends PreviewedCall<T, TypedStream<T>> implements TypedStream<T> {

	private final Guard guard;

	private final StreamingChatModel model;

	private final ChatRequest request;

	ModelStream(Guard guard, StreamingChatModel model, ChatRequest request) {
		PlainCall.requireCallable(guard, request, ensureNotNull(model, "model").defaultRequestParameters(), true);
		this.guard = guard;
		this.model = model;
		this.request = request;
	}

	@Override
	protected TypedStream<T> self() {
		return this;
	}

	@Override
	protected Runnable run(Previews<T> listeners, CompletableFuture<Object> value) {
		return PlainCall.stream(this.guard, JsonExtractorOutputGuardrail.class, this.model, this.request, listeners,
				value);
	}

}
