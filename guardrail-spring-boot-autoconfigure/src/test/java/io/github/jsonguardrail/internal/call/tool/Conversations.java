package io.github.jsonguardrail.internal.call.tool;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;

/** What providers demand of a conversation. */
final class Conversations {

	private Conversations() {
	}

	/**
	 * Fails unless each tool call is followed by exactly one result, and no user message
	 * follows a result.
	 */
	static void assertAccepted(List<ChatMessage> messages) {
		List<String> open = new ArrayList<>();
		ChatMessage previous = null;
		for (ChatMessage message : messages) {
			boolean fits = (message instanceof ToolExecutionResultMessage result) ? open.remove(result.id())
					: open.isEmpty()
							&& !(message instanceof UserMessage && previous instanceof ToolExecutionResultMessage);
			if (!fits) {
				throw new AssertionError("Providers refuse " + message + " in " + messages);
			}
			if (message instanceof AiMessage reply) {
				reply.toolExecutionRequests().forEach((call) -> open.add(Objects.requireNonNull(call.id())));
			}
			previous = message;
		}
		if (!open.isEmpty()) {
			throw new AssertionError("A tool call has no result in " + messages);
		}
	}

	/** Fails unless any question may come next. */
	static void assertReadyForAQuestion(List<ChatMessage> messages) {
		assertAccepted(Stream.concat(messages.stream(), Stream.of(UserMessage.from("next"))).toList());
	}

}
