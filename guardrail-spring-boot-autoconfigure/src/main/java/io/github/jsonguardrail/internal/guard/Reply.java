package io.github.jsonguardrail.internal.guard;

import java.util.Objects;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.Format;
import org.jspecify.annotations.Nullable;

/**
 * A reply, with what a checker may need to know about it.
 *
 * @param exchange the response, the request and the call that they belong to
 * @param requested how the model was asked to write the answer
 * @param format the format that a reprompt shows, with the constraints of the method
 * @param element whether this is one element of an answer, which has no reprompt of its
 * own
 * @param earlyStop the rejection for the way that the model stopped, if there is one
 * @param value the object that a guardrail of the user's gave for the reply, which is
 * then checked in place of the text
 */
public record Reply(OutputGuardrailRequest exchange, RequestedFormat requested, Format format, boolean element,
		@Nullable Rejection earlyStop, @Nullable Object value) {

	public Reply(OutputGuardrailRequest exchange, RequestedFormat requested, Format format, boolean element,
			@Nullable Rejection earlyStop) {
		this(exchange, requested, format, element, earlyStop, null);
	}

	public static String textOf(AiMessage message) {
		return Objects.requireNonNullElse(message.text(), "");
	}

	public ChatResponse response() {
		return this.exchange.responseFromLLM();
	}

	public AiMessage message() {
		return response().aiMessage();
	}

	public String text() {
		return textOf(message());
	}

	/**
	 * Returns the same reply with other text, which is in no envelope. An early stop
	 * holds only for the text that the model wrote.
	 */
	public Reply withText(String text, boolean isElement) {
		return new Reply(this.exchange.withText(text), new RequestedFormat(null, this.requested.placeholders()),
				this.format, isElement,
				(this.earlyStop != null && text.equals(JsonText.strip(text()))) ? this.earlyStop : null);
	}

}
