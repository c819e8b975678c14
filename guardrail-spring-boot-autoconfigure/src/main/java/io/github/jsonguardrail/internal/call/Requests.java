package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonSchema;

/**
 * Adds to a request: a response schema, an instruction, or further messages.
 */
public final class Requests {

	private Requests() {
	}

	public static ChatRequest withSchema(ChatRequest request, JsonSchema schema) {
		return request.toBuilder()
			.responseFormat(ResponseFormat.builder().type(ResponseFormatType.JSON).jsonSchema(schema).build())
			.build();
	}

	/**
	 * Returns a request with more text at the end of its last user message.
	 */
	public static ChatRequest withInstruction(ChatRequest request, String text) {
		return text.isEmpty() ? request : request.toBuilder().messages(appended(request.messages(), text)).build();
	}

	/**
	 * Returns a request with a paragraph at the end of its system message, or as a new
	 * one.
	 */
	static ChatRequest withSystemText(ChatRequest request, String paragraph) {
		List<ChatMessage> messages = new ArrayList<>(request.messages());
		SystemMessage own = SystemMessage.findFirst(messages).orElse(null);
		if (own == null) {
			messages.add(0, SystemMessage.from(paragraph));
		}
		else {
			messages.set(messages.indexOf(own),
					own.toBuilder().text(own.text().stripTrailing() + "\n\n" + paragraph).build());
		}
		return request.toBuilder().messages(messages).build();
	}

	/** Returns a request with earlier turns, after any system messages at its start. */
	static ChatRequest precededBy(ChatRequest request, List<ChatMessage> turns) {
		List<ChatMessage> messages = new ArrayList<>(request.messages());
		messages.addAll(firstTurn(messages), turns);
		return request.toBuilder().messages(messages).build();
	}

	/** Takes out again the messages that {@link #precededBy} has added. */
	static ChatRequest withoutEarlier(ChatRequest request, int count) {
		if (count == 0) {
			return request;
		}
		List<ChatMessage> messages = new ArrayList<>(request.messages());
		int first = firstTurn(messages);
		messages.subList(first, first + count).clear();
		return request.toBuilder().messages(messages).build();
	}

	private static int firstTurn(List<ChatMessage> messages) {
		return (int) messages.stream().takeWhile(SystemMessage.class::isInstance).count();
	}

	/** Returns a request with more messages at its end. */
	static ChatRequest followedBy(ChatRequest request, ChatMessage... more) {
		return request.toBuilder()
			.messages(Stream.concat(request.messages().stream(), Stream.of(more)).toList())
			.build();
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

}
