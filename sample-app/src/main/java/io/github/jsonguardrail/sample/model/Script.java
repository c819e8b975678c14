package io.github.jsonguardrail.sample.model;

import java.util.List;
import java.util.Optional;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;

/**
 * Prepared replies, which stand in for a model where no server is named. Each screen has
 * a bean of this type.
 */
public interface Script {

	/**
	 * Returns the next reply, or none for a conversation that this script does not know.
	 */
	Optional<AiMessage> replyTo(List<ChatMessage> messages);

}
