package io.github.jsonguardrail.internal.loop;

import java.time.Duration;

import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import org.jspecify.annotations.Nullable;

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
	 * Returns who follows the call's replies as they come, if anyone does.
	 */
	default @Nullable Previews<?> previews() {
		return null;
	}

}
