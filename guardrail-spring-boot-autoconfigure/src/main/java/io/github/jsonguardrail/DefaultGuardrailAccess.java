package io.github.jsonguardrail;

import java.util.function.Supplier;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardrailAccess;
import org.jspecify.annotations.Nullable;

/**
 * Stands in the guardrail's package, where it can reach the guardrail's hidden members.
 */
final class DefaultGuardrailAccess extends GuardrailAccess {

	@Override
	public @Nullable Guard guardOf(JsonExtractorOutputGuardrail<?> guardrail) {
		return guardrail.guard;
	}

	@Override
	public void configure(JsonExtractorOutputGuardrail<?> guardrail, Supplier<Guard> configured) {
		guardrail.configured = configured;
	}

	@Override
	public @Nullable OutputGuardrailResult invokeInvalidJson(JsonExtractorOutputGuardrail<?> guardrail, AiMessage reply,
			String text) {
		return guardrail.invokeInvalidJson(reply, text);
	}

}
