package io.github.jsonguardrail.internal.call;

import java.time.Duration;
import java.util.Map;

import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.invocation.InvocationContext;

/**
 * Whoever made a call, as far as the loop must know.
 */
@FunctionalInterface
public interface Caller {

	GuardrailRequestParams parameters();

	default void checked(OutputGuardrailRequest exchange, OutputGuardrailResult result, Duration duration) {
	}

	/**
	 * Tells whether the call now waits for a model, whose callback may never come.
	 */
	default void awaitsModel(boolean waiting) {
	}

	/**
	 * Returns whether the caller is about to end the call whatever the reply, so that a
	 * reprompt would be wasted.
	 */
	default boolean isAboutToRefuse() {
		return false;
	}

	/**
	 * Starts on a call's parameters. LangChain4j's own are out of reach at the model.
	 */
	static GuardrailRequestParams.Builder parametersOf(InvocationContext invocation) {
		return GuardrailRequestParams.builder()
			.invocationContext(invocation)
			.userMessageTemplate("")
			.variables(Map.of());
	}

}
