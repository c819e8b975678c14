package io.github.jsonguardrail.support;

import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;

/**
 * An output guardrail of the user's own, made from a lambda.
 */
public record OwnGuardrail(BiFunction<OutputGuardrail, String, OutputGuardrailResult> rule) implements OutputGuardrail {

	@Override
	public OutputGuardrailResult validate(AiMessage reply) {
		return this.rule.apply(this, reply.text());
	}

	@Override
	public CompletableFuture<OutputGuardrailResult> validateAsync(OutputGuardrailRequest request) {
		return CompletableFuture.completedFuture(validate(request));
	}

}
