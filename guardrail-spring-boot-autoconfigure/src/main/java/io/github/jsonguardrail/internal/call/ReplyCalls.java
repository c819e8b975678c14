package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.internal.Utils;
import dev.langchain4j.model.chat.response.ChatResponse;
import org.jspecify.annotations.Nullable;

/**
 * The tool calls of a call's current reply, each with an id. Gemini and Ollama give none,
 * but LangChain4j needs one to roll a call back, and to tell two equal calls apart.
 * <p>
 * A stream announces each call before the reply is complete, and its tool may start at
 * once. The complete reply must then have the same ids. Thread-safe.
 */
public final class ReplyCalls {

	/** Mistral takes only ids of nine letters or digits, which in base 36 start here. */
	private static final long LOWEST_ID = Long.parseLong("100000000", 36);

	private final List<ToolExecutionRequest> announced = new ArrayList<>();

	/** The ids that were made for announced calls, by the calls' places in the reply. */
	private final Map<Integer, String> madeIds = new HashMap<>();

	/** The calls of the latest reply that went to chat memory. */
	private @Nullable OpenCalls stored;

	/** Returns a call that a stream has announced, as a new object and with an id. */
	public synchronized ToolExecutionRequest announce(ToolExecutionRequest call) {
		String id = call.id();
		if (Utils.isNullOrBlank(id)) {
			id = newId();
			this.madeIds.put(this.announced.size(), id);
		}
		ToolExecutionRequest copy = call.toBuilder().id(id).build();
		this.announced.add(copy);
		return copy;
	}

	/** Returns a complete reply in which each call has an id. */
	public synchronized ChatResponse complete(ChatResponse response) {
		AiMessage reply = response.aiMessage();
		List<ToolExecutionRequest> calls = new ArrayList<>();
		for (ToolExecutionRequest call : reply.toolExecutionRequests()) {
			String id = this.madeIds.getOrDefault(calls.size(), call.id());
			calls.add(call.toBuilder().id(Utils.isNullOrBlank(id) ? newId() : id).build());
		}
		forgetAnnounced();
		return calls.equals(reply.toolExecutionRequests()) ? response
				: ChatResponse.builder()
					.aiMessage(reply.toBuilder().toolExecutionRequests(calls).build())
					.metadata(response.metadata())
					.build();
	}

	/** Starts on another reply, and returns the calls that this one has announced. */
	synchronized List<ToolExecutionRequest> forgetAnnounced() {
		List<ToolExecutionRequest> calls = List.copyOf(this.announced);
		this.announced.clear();
		this.madeIds.clear();
		return calls;
	}

	private static String newId() {
		return Long.toString(ThreadLocalRandom.current().nextLong(LOWEST_ID, LOWEST_ID * 36), 36);
	}

	/**
	 * Notes a message that is about to be stored in chat memory.
	 * @return false for a result that answers no stored call, as that of a call from a
	 * reply that was given up
	 */
	public synchronized boolean noteStored(ChatMessage message) {
		if (message instanceof ToolExecutionResultMessage result) {
			return this.stored != null && this.stored.answer(result);
		}
		if (message instanceof AiMessage reply && reply.hasToolExecutionRequests()) {
			this.stored = new OpenCalls(reply.toolExecutionRequests());
		}
		return true;
	}

	/** Returns whether any reply with tool calls has gone to chat memory. */
	public synchronized boolean isAnyStored() {
		return this.stored != null;
	}

}
