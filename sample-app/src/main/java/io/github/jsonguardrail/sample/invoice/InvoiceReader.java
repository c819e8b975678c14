package io.github.jsonguardrail.sample.invoice;

import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.spring.AiService;
import dev.langchain4j.service.spring.AiServiceWiringMode;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Source;
import io.github.jsonguardrail.TypedStream;

/**
 * Says nothing of guardrails. Its methods are guarded because they return declared types.
 * It names its models, so that it gets none of the support desk's tools or memory.
 */
@AiService(wiringMode = AiServiceWiringMode.EXPLICIT, chatModel = "chatModel",
		streamingChatModel = "streamingChatModel")
public interface InvoiceReader {

	String CLASSIFY = "Say what kind of document this is.";

	String ROUTE = "Say which department should approve this invoice.";

	String READ = "Extract the data of this invoice.";

	@SystemMessage(CLASSIFY)
	@UserMessage("{{text}}")
	DocumentKind classify(@V("text") String text);

	@SystemMessage(ROUTE)
	@UserMessage("{{text}}")
	Routing route(@V("text") String text);

	@SystemMessage(READ)
	@UserMessage("{{text}}")
	Checked<Invoice> read(@Source @V("text") String text);

	@SystemMessage(READ)
	@UserMessage("{{text}}")
	TypedStream<Checked<Invoice>> stream(@Source @V("text") String text);

}
