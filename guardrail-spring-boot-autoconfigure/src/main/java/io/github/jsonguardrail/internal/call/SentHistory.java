package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

import dev.langchain4j.data.message.ChatMessage;

/**
 * Remembers the messages of a call's latest request, as given and as mended for the
 * provider. A request usually adds to the one before, so only the new messages need
 * mending, and a call with many rounds stays linear.
 */
public final class SentHistory {

	private List<ChatMessage> given = List.of();

	private final List<ChatMessage> mended = new ArrayList<>();

	/**
	 * Returns the messages of a request as they should be sent.
	 * @param mender mends whole turns, each of which has its tool calls and their results
	 */
	public synchronized List<ChatMessage> mend(List<ChatMessage> messages, UnaryOperator<List<ChatMessage>> mender) {
		int known = this.given.size();
		if (messages.size() < known || !this.given.equals(messages.subList(0, known))) {
			known = 0;
			this.mended.clear();
		}
		this.mended.addAll(mender.apply(messages.subList(known, messages.size())));
		this.given = new ArrayList<>(messages);
		return new ArrayList<>(this.mended);
	}

}
