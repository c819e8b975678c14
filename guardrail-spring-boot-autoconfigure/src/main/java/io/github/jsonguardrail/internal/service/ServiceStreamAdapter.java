package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Type;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.spi.services.TokenStreamAdapter;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.internal.call.DefaultTypedStream;

/**
 * Lets an AI service method return a {@link TypedStream}. LangChain4j finds it as a
 * service provider, and its token stream runs the call, with memory, RAG and tools.
 */
public final class ServiceStreamAdapter implements TokenStreamAdapter {

	@Override
	public boolean canAdaptTokenStreamTo(Type type) {
		return ReturnKind.isTypedStream(type);
	}

	@Override
	public Object adapt(TokenStream tokens) {
		InvocationContext invocation = Members.read(tokens, InvocationContext.class);
		if (Members.read(tokens, AiServiceContext.class).eventListenerRegistrar instanceof InvocationTracker calls
				&& calls.methods().find(invocation) != null) {
			return new DefaultTypedStream<>((previews, value) -> {
				calls.track(invocation);
				Objects.requireNonNull(calls.get(invocation.invocationId())).answer().show(previews);
				tokens.onCompleteResponse((response) -> complete(value, response))
					.onError(value::completeExceptionally);
				return calls.endingOnFatalError(invocation.invocationId(), () -> {
					tokens.start();
					return () -> calls.internals().cancel(invocation);
				});
			});
		}
		throw new IllegalStateException(invocation.interfaceName() + "." + invocation.methodName()
				+ " returns a TypedStream, but is not guarded. Make the service a bean, or pass it to JsonGuardrailAttacher.attach");
	}

	private static void complete(CompletableFuture<Object> value, ChatResponse response) {
		if (response instanceof CheckedOutputParser.CheckedResponse checked) {
			value.complete(checked.value());
		}
		else {
			value.completeExceptionally(
					new IllegalStateException("A tool that returns immediately ended the call, so there is no answer"));
		}
	}

}
