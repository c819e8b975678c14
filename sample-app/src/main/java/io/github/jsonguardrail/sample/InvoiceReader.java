package io.github.jsonguardrail.sample;

import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.spring.AiService;

/**
 * Says nothing of guardrails. Its methods are guarded because they return declared types.
 */
@AiService
public interface InvoiceReader {

	@UserMessage("Which department should approve this invoice?\n\n{{text}}")
	Routing route(@V("text") String text);

	@UserMessage("Extract the data of this invoice.\n\n{{text}}")
	Invoice extract(@V("text") String text);

}
