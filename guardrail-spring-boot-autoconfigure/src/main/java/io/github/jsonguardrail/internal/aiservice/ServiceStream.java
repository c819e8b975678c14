package io.github.jsonguardrail.internal.aiservice;

import java.util.Objects;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.TokenStream;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.internal.loop.PreviewedCall;

/**
 * The typed stream of an AI service. LangChain4j's token stream runs the call, with its
 * memory, RAG and tools.
 *
 * @param <T> the output type
 */
final class ServiceStream<T> extends PreviewedCall<T, TypedStream<T>> implements TypedStream<T> {

	ServiceStream(TokenStream tokens, InvocationContext invocation, InvocationTracker calls) {
		super((previews, value) -> {
			calls.takeUp(invocation);
			Objects.requireNonNull(calls.get(invocation.invocationId())).log().show(previews);
			tokens.onCompleteResponse((response) -> {
				if (response instanceof CheckedOutputParser.CheckedResponse checked) {
					value.complete(checked.value());
				}
				else {
					value.completeExceptionally(new IllegalStateException(
							"A tool that returns immediately ended the call, so there is no answer"));
				}
			}).onError(value::completeExceptionally).start();
			return () -> calls.internals().cancel(invocation);
		});
	}

}
