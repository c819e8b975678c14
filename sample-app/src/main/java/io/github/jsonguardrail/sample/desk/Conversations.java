package io.github.jsonguardrail.sample.desk;

import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import io.github.jsonguardrail.sample.desk.ConversationLog.Speaker;

import org.springframework.stereotype.Service;
import org.springframework.util.StringUtils;

/**
 * Passes a customer's messages to the model, one at a time, since two calls at once would
 * mix up its memory. With many customers, lock each by itself.
 */
@Service
class Conversations {

	private final SupportDesk desk;

	private final ConversationLog log;

	private final ChatMemoryStore memories;

	Conversations(SupportDesk desk, ConversationLog log, ChatMemoryStore memories) {
		this.desk = desk;
		this.log = log;
		this.memories = memories;
	}

	/**
	 * The model learns of a decision from the notes. Adding it to the memory instead
	 * could put it between a running tool call and its result.
	 */
	synchronized void send(String customer, String message) {
		this.log.add(customer, Speaker.CUSTOMER, message);
		String answer = this.desk.answer(customer, message, this.log.latestNotesOf(customer));
		if (StringUtils.hasText(answer)) {
			this.log.add(customer, Speaker.DESK, answer.strip());
		}
		else {
			this.log.note(customer, "The desk gave no answer.");
		}
	}

	/** Forgets what was said. Payments and waiting refunds stay. */
	synchronized void clear(String customer) {
		this.memories.deleteMessages(customer);
		this.log.clear(customer);
	}

}
