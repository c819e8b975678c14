package io.github.jsonguardrail.internal.output;

import java.util.Objects;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import io.github.jsonguardrail.internal.format.Format;
import io.github.jsonguardrail.internal.read.RequestedFormat;

/**
 * A reply, with what a checker may need to know about it.
 *
 * @param exchange the response, the request and the call that they belong to
 * @param requested how the model was asked to write the answer
 * @param format the format that a reprompt shows, with the constraints of the method
 * @param element whether this is one element of an answer, which has no reprompt of its
 * own
 */
public record Reply(OutputGuardrailRequest exchange, RequestedFormat requested, Format format, boolean element) {

	public static String textOf(AiMessage message) {
		return Objects.requireNonNullElse(message.text(), "");
	}

	public AiMessage message() {
		return this.exchange.responseFromLLM().aiMessage();
	}

	public String text() {
		return textOf(message());
	}

	/** Returns the same reply with other text, which is in no envelope. */
	public Reply withText(String text, boolean isElement) {
		return new Reply(this.exchange.withText(text), new RequestedFormat(null, this.requested.placeholders()),
				this.format, isElement);
	}

}
