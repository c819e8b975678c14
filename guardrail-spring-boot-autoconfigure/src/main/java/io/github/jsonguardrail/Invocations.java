package io.github.jsonguardrail;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import io.github.jsonguardrail.internal.output.ModelCheck;

/**
 * Reads what a guardrail needs to know about the service call behind a request.
 */
final class Invocations {

	private Invocations() {
	}

	/**
	 * Returns whether the caller can take the value. LangChain4j throws a
	 * {@code ClassCastException} unless it is exactly of the method's raw return class.
	 */
	static boolean canTake(OutputGuardrailRequest request, Object value) {
		InvocationContext invocation = request.requestParams().invocationContext();
		Type type = (invocation != null) ? invocation.methodReturnType() : null;
		if (type == null || request.chatExecutor() instanceof ModelCheck) {
			return true;
		}
		if (type instanceof ParameterizedType future
				&& (future.getRawType() == CompletableFuture.class || future.getRawType() == CompletionStage.class)) {
			type = future.getActualTypeArguments()[0];
		}
		return TypeFactory.rawClass(type) == value.getClass();
	}

	/**
	 * Names the limit that a reply was cut at, with its number where that is known.
	 */
	static String tokenLimit(OutputGuardrailRequest request) {
		InvocationContext invocation = request.requestParams().invocationContext();
		return "the token limit (maxOutputTokens" + Optional.ofNullable(request.chatRequest())
			.map(ChatRequest::maxOutputTokens)
			.or(() -> Optional.ofNullable(invocation)
				.map(InvocationContext::defaultRequestParameters)
				.map(ChatRequestParameters::maxOutputTokens))
			.map((limit) -> " = " + limit)
			.orElse("") + ")";
	}

}
