package io.github.jsonguardrail.internal.call;

import java.time.Duration;
import java.util.List;
import java.util.Map;

import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecution;

/**
 * The AI service or plain code that made a call, as the attempt loop sees it.
 */
@FunctionalInterface
public interface Caller {

	GuardrailRequestParams parameters();

	/** Is told of each check of a reply, for the service's listeners. */
	default void checked(OutputGuardrailRequest exchange, OutputGuardrailResult result, Duration duration) {
	}

	/**
	 * Tells whether the call now waits for a model, whose callback may never come.
	 */
	default void awaitsModel(boolean waiting) {
	}

	/**
	 * Returns whether the call will fail whatever the reply, as when moderation has
	 * flagged its input. No reprompt is sent then.
	 */
	default boolean isAboutToFail() {
		return false;
	}

	/** Returns the tools that have run in this call so far. */
	default List<ToolExecution> toolExecutions() {
		return List.of();
	}

	/**
	 * Starts to build the parameters that a guardrail gets. LangChain4j builds its own,
	 * but does not pass them to the model's wrapper, in which replies are checked.
	 */
	static GuardrailRequestParams.Builder parametersOf(InvocationContext invocation) {
		return GuardrailRequestParams.builder()
			.invocationContext(invocation)
			.userMessageTemplate("")
			.variables(Map.of());
	}

}
