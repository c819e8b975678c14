package io.github.jsonguardrail.internal.loop;

import java.util.ArrayList;
import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.internal.format.Format;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.provider.SchemaSupport;
import org.jspecify.annotations.Nullable;

/**
 * A request that tells the model what to write: by a response schema, an outline, or
 * both.
 *
 * @param request the request to send
 * @param envelope the key that it asks for the value under, if it does
 */
record FormattedRequest(ChatRequest request, @Nullable String envelope) {

	private static final String INSTRUCTION = "\n\nAnswer with JSON only, in this format, with a value in place of each <...>:\n";

	/** Providers refuse an assistant message with no text. */
	private static final String NO_TEXT = "(empty reply)";

	static FormattedRequest of(ChatRequest request, Format format, Responder<?> model) {
		ResponseFormat own = request.responseFormat();
		ResponseFormat effective = (own != null) ? own : model.defaults().responseFormat();
		// JSON mode lets a model write only an object, just as a schema does.
		boolean jsonMode = effective != null && effective.type() == ResponseFormatType.JSON
				&& effective.jsonSchema() == null;
		// Plain JSON mode on a model is how some clients are told that it takes a schema.
		boolean free = own == null && (effective == null || jsonMode);
		SchemaSupport support = free ? model.schemaSupport(request, format.complexity()) : SchemaSupport.NONE;
		JsonSchema schema = format.schema();
		if (schema == null || support == SchemaSupport.NONE) {
			return outlined(request, format, jsonMode);
		}
		ChatRequest constrained = Requests.withSchema(request, schema);
		return (support == SchemaSupport.FULL) ? new FormattedRequest(constrained, format.envelope())
				: outlined(constrained, format, true);
	}

	private static FormattedRequest outlined(ChatRequest request, Format format, boolean needsObject) {
		return new FormattedRequest(
				Requests.withInstruction(request,
						INSTRUCTION + (needsObject ? format.objectOutline() : format.outline())),
				needsObject ? format.envelope() : null);
	}

	/**
	 * Returns this request, then the rejected reply if it is shown, then the reprompt.
	 */
	ChatRequest again(Correction correction) {
		String text = correction.text() + ((this.envelope != null)
				? "\n\nPut the answer in an object, as {" + JsonText.quote(this.envelope) + ": ...}." : "");
		AiMessage rejected = correction.rejected();
		if (rejected == null) {
			// Some providers refuse two user messages in a row.
			return Requests.withInstruction(this.request, "\n\n" + text);
		}
		List<ChatMessage> messages = new ArrayList<>(this.request.messages());
		messages.add(Reply.textOf(rejected).isBlank() ? AiMessage.from(NO_TEXT) : rejected);
		messages.add(UserMessage.from(text));
		return this.request.toBuilder().messages(messages).build();
	}

}
