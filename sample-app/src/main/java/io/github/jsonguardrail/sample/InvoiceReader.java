package io.github.jsonguardrail.sample;

import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.spring.AiService;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Source;
import io.github.jsonguardrail.TypedStream;

/**
 * Says nothing of guardrails. Its methods are guarded because they return declared types.
 */
@AiService
public interface InvoiceReader {

	String EXTRACT = "Extract the data of this invoice.\n\n{{text}}";

	@UserMessage("What kind of document is this?\n\n{{text}}")
	DocumentKind classify(@V("text") String text);

	@UserMessage("Which department should approve this invoice?\n\n{{text}}")
	Routing route(@V("text") String text);

	@UserMessage(EXTRACT)
	Checked<Invoice> extract(@Source @V("text") String text);

	@UserMessage(EXTRACT)
	TypedStream<Checked<Invoice>> review(@Source @V("text") String text);

}
