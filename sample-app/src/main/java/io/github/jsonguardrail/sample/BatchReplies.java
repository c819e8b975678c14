package io.github.jsonguardrail.sample;

import io.github.jsonguardrail.Checked;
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

	Checked<Invoice> read(String reply, String text) {
		return this.guardrail.checkReply(reply, text);
	}

}
