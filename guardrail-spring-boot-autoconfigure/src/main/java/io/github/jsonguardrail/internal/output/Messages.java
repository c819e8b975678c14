package io.github.jsonguardrail.internal.output;

import java.util.Objects;

import dev.langchain4j.data.message.AiMessage;

/**
 * Reads LangChain4j's messages.
 */
public final class Messages {

	private Messages() {
	}

	/**
	 * Returns a reply's text, which is empty if it has none.
	 */
	public static String textOf(AiMessage reply) {
		return Objects.requireNonNullElse(reply.text(), "");
	}

}
