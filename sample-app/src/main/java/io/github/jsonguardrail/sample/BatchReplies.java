package io.github.jsonguardrail.sample;

import java.util.Optional;

import dev.langchain4j.data.message.AiMessage;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;

import org.springframework.stereotype.Component;

/**
 * Checks replies that no AI service asked for, such as those of a provider's batch API,
 * with the injected guardrail bean.
 */
@Component
class BatchReplies {

	private final JsonExtractorOutputGuardrail<Invoice> guardrail;

	BatchReplies(JsonExtractorOutputGuardrail<Invoice> guardrail) {
		this.guardrail = guardrail;
	}

	Optional<Invoice> read(String reply) {
		return Optional.ofNullable(this.guardrail.validate(AiMessage.from(reply)).successfulResult())
			.map(Invoice.class::cast);
	}

}
