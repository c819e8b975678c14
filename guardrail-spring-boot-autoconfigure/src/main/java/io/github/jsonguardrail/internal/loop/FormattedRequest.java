package io.github.jsonguardrail.internal.loop;

import java.util.ArrayList;
import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import io.github.jsonguardrail.internal.format.Format;
import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.type.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * A request that tells the model what to write: by a response schema where it can take
 * one, and otherwise by an outline.
 *
 * @param request the request to send
 * @param envelope the key that it asks for the value under, if it does
 */
record FormattedRequest(ChatRequest request, @Nullable String envelope) {

	private static final String INSTRUCTION = "\n\nAnswer with JSON only, in this format, with a value in place of each <...>:\n";

	/** Providers refuse an assistant message with no text. */
	private static final String NO_TEXT = "(empty reply)";

	private static final String TOO_LONG = "(a reply too long to repeat)";

	static FormattedRequest of(ChatRequest request, Format format, Responder<?> model) {
		ChatRequestParameters defaults = model.defaults();
		ResponseFormat own = request.responseFormat();
		ResponseFormat effective = (own != null || defaults == null) ? own : defaults.responseFormat();
		// Plain JSON mode on a model is how some clients are told that it takes a schema.
		boolean free = own == null && (effective == null || isJsonMode(effective));
		// Anthropic's structured outputs take no schema that refers to itself.
		boolean takesSchema = model.capabilities().contains(Capability.RESPONSE_FORMAT_JSON_SCHEMA)
				&& !(format.recursive() && model.provider() == ModelProvider.ANTHROPIC);
		if (free && takesSchema && format.schema() != null) {
			ResponseFormat schema = ResponseFormat.builder()
				.type(ResponseFormatType.JSON)
				.jsonSchema(format.schema())
				.build();
			return new FormattedRequest(request.toBuilder().responseFormat(schema).build(), format.envelope());
		}
		// JSON mode lets a model write only an object, just as a schema does.
		boolean needsObject = effective != null && isJsonMode(effective);
		List<ChatMessage> messages = appended(request.messages(),
				INSTRUCTION + (needsObject ? format.objectOutline() : format.outline()));
		return new FormattedRequest(request.toBuilder().messages(messages).build(),
				needsObject ? format.envelope() : null);
	}

	private static boolean isJsonMode(ResponseFormat format) {
		return format.type() == ResponseFormatType.JSON && format.jsonSchema() == null;
	}

	private static List<ChatMessage> appended(List<ChatMessage> original, String text) {
		List<ChatMessage> messages = new ArrayList<>(original);
		for (int i = messages.size() - 1; i >= 0; i--) {
			if (messages.get(i) instanceof UserMessage user) {
				messages.set(i, user.toBuilder().contents(appendedToContents(user.contents(), text)).build());
				return messages;
			}
		}
		messages.add(UserMessage.from(text.strip()));
		return messages;
	}

	private static List<Content> appendedToContents(List<Content> original, String text) {
		List<Content> contents = new ArrayList<>(original);
		for (int i = contents.size() - 1; i >= 0; i--) {
			if (contents.get(i) instanceof TextContent last) {
				contents.set(i, TextContent.from(last.text() + text));
				return contents;
			}
		}
		contents.add(TextContent.from(text.strip()));
		return contents;
	}

	/**
	 * Returns this request, then the rejected reply, then the reprompt.
	 */
	ChatRequest again(AiMessage rejected, boolean tooLong, String reprompt) {
		List<ChatMessage> messages = new ArrayList<>(this.request.messages());
		boolean empty = Reply.textOf(rejected).isBlank();
		messages.add((empty || tooLong) ? AiMessage.from(empty ? NO_TEXT : TOO_LONG) : rejected);
		messages.add(UserMessage.from((this.envelope != null)
				? reprompt + "\n\nPut the answer in an object, as {" + JsonText.quote(this.envelope) + ": ...}."
				: reprompt));
		return this.request.toBuilder().messages(messages).build();
	}

}
