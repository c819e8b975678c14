package io.github.jsonguardrail.internal.aiservice;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.TokenStream;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.internal.loop.PreviewedCall;
import io.github.jsonguardrail.internal.loop.Previews;

/**
 * The typed stream of an AI service. LangChain4j's token stream runs the call, with its
 * memory, RAG and tools.
 *
 * @param <T> the output type
 */
final class ServiceStream<T> extends PreviewedCall<T, TypedStream<T>> implements TypedStream<T> {

	private final TokenStream tokens;

	private final InvocationContext invocation;

	private final InvocationTracker calls;

	ServiceStream(TokenStream tokens, InvocationContext invocation, InvocationTracker calls) {
		this.tokens = tokens;
		this.invocation = invocation;
		this.calls = calls;
	}

	@Override
	protected TypedStream<T> self() {
		return this;
	}

	@Override
	protected Runnable run(Previews<T> listeners, CompletableFuture<Object> value) {
		this.calls.takeUp(this.invocation);
		Objects.requireNonNull(this.calls.get(this.invocation.invocationId())).showPreviews(listeners);
		this.tokens.onCompleteResponse((response) -> {
			if (response instanceof CheckedOutputParser.CheckedResponse checked) {
				value.complete(checked.value());
			}
			else {
				value.completeExceptionally(new IllegalStateException(
						"A tool that returns immediately ended the call, so there is no answer"));
			}
		}).onError(value::completeExceptionally).start();
		return () -> this.calls.internals().cancel(this.invocation);
	}

}
