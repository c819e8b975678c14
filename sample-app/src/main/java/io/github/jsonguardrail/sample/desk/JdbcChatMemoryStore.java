package io.github.jsonguardrail.sample.desk;

import java.util.List;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Keeps the model's memory of each conversation, with its tool calls, across a restart.
 */
@Repository
class JdbcChatMemoryStore implements ChatMemoryStore {

	private final JdbcClient database;

	JdbcChatMemoryStore(JdbcClient database) {
		this.database = database;
	}

	@Override
	public List<ChatMessage> getMessages(Object customer) {
		return this.database.sql("SELECT messages FROM chat_memory WHERE customer = ?")
			.param(customer)
			.query(String.class)
			.optional()
			.map(ChatMessageDeserializer::messagesFromJson)
			.orElse(List.of());
	}

	@Override
	public void updateMessages(Object customer, List<ChatMessage> messages) {
		this.database.sql("MERGE INTO chat_memory VALUES (?, ?)")
			.params(customer, ChatMessageSerializer.messagesToJson(messages))
			.update();
	}

	@Override
	public void deleteMessages(Object customer) {
		this.database.sql("DELETE FROM chat_memory WHERE customer = ?").param(customer).update();
	}

}
