package io.github.jsonguardrail.internal.call.provider;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.internal.Utils;

/**
 * Makes one model's history fit for a model of any provider. Claude refuses thinking that
 * it did not sign, Gemini refuses Claude's signature, and both Claude and OpenAI refuse a
 * tool call without an id, which is how Gemini and Ollama make them. Mistral takes only
 * ids of nine letters or digits, so every call gets a new one of that form.
 */
public final class PortableHistory {

	/** The tool calls of the latest reply that have no result yet. */
	private final List<OpenCall> open = new ArrayList<>();

	private int madeIds;

	private PortableHistory() {
	}

	/**
	 * Returns the messages without thinking, and with a new id on each tool call.
	 */
	public static List<ChatMessage> of(List<ChatMessage> messages) {
		PortableHistory history = new PortableHistory();
		List<ChatMessage> portable = new ArrayList<>();
		for (ChatMessage message : messages) {
			if (message instanceof AiMessage reply) {
				portable.add(history.withIds(withoutThinking(reply)));
			}
			else {
				portable.add((message instanceof ToolExecutionResultMessage result) ? history.withId(result) : message);
			}
		}
		return portable;
	}

	/** Returns a reply without its thinking, and without its client's attributes. */
	public static AiMessage withoutThinking(AiMessage reply) {
		return reply.toBuilder().thinking(null).attributes(Map.of()).build();
	}

	private AiMessage withIds(AiMessage reply) {
		this.open.clear();
		List<ToolExecutionRequest> calls = new ArrayList<>();
		for (ToolExecutionRequest call : reply.toolExecutionRequests()) {
			String id = String.format(Locale.ROOT, "c%08d", ++this.madeIds);
			this.open.add(new OpenCall(call, id));
			calls.add(call.toBuilder().id(id).build());
		}
		return reply.toBuilder().toolExecutionRequests(calls).build();
	}

	/** Without ids, the results of one tool are in the order of its calls. */
	private ToolExecutionResultMessage withId(ToolExecutionResultMessage result) {
		for (int i = 0; i < this.open.size(); i++) {
			ToolExecutionRequest call = this.open.get(i).call();
			if (Utils.isNullOrBlank(result.id()) ? Objects.equals(call.name(), result.toolName())
					: result.id().equals(call.id())) {
				return result.toBuilder().id(this.open.remove(i).newId()).build();
			}
		}
		return result;
	}

	private record OpenCall(ToolExecutionRequest call, String newId) {
	}

}
