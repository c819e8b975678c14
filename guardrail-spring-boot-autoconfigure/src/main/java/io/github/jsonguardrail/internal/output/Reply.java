package io.github.jsonguardrail.internal.output;

import java.util.Objects;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import io.github.jsonguardrail.internal.reply.Asked;

/**
 * A reply, with what a check may need to know about it.
 *
 * @param exchange the response, the request and the call that they belong to
 * @param asked the form that the model was asked for
 * @param element whether this is one element of an answer, which has no reprompt of its
 * own
 */
public record Reply(OutputGuardrailRequest exchange, Asked asked, boolean element) {

	public static String textOf(AiMessage message) {
		return Objects.requireNonNullElse(message.text(), "");
	}

	public String text() {
		return textOf(this.exchange.responseFromLLM().aiMessage());
	}

	/**
	 * Returns the same reply with other text, which is in no envelope.
	 */
	public Reply withText(String text, boolean isElement) {
		return new Reply(this.exchange.withText(text), new Asked(null, this.asked.placeholders()), isElement);
	}

}
