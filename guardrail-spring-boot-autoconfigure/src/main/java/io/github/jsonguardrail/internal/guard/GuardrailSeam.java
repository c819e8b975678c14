package io.github.jsonguardrail.internal.guard;

import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import org.jspecify.annotations.Nullable;

/**
 * What the auto-configuration needs of a guardrail, and its public API does not show.
 *
 * @param built the guard that its constructor compiled, or null for a mock, which no
 * constructor made
 * @param invokeInvalidJson its protected method that words a rejection
 * @param configure takes the guard of its bean, which it follows from then on where it is
 * used directly
 */
public record GuardrailSeam(@Nullable Guard built,
		BiFunction<AiMessage, String, @Nullable OutputGuardrailResult> invokeInvalidJson,
		Consumer<Supplier<Guard>> configure) {

}
