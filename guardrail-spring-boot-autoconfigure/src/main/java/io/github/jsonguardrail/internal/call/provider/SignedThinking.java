package io.github.jsonguardrail.internal.call.provider;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the thinking of one call's replies away from requests that would be refused for
 * it. A reply travels without its thinking, and gets it back where its own model can use
 * it, as a tool call does in the next round.
 * <p>
 * Claude signs its thinking over the history as it was sent, and refuses it after any
 * other. Gemini requires its signature back whatever the history.
 */
public final class SignedThinking {

	private static final String SIGNATURE = "thinking_signature";

	private static final Set<String> ATTRIBUTES = Set.of(SIGNATURE, "redacted_thinking");

	/** Gemini takes this in place of a signature, on a tool call that it did not make. */
	private static final String FOREIGN_CALL = "skip_thought_signature_validator";

	private static final Pattern GEMINI_THAT_SIGNS = Pattern.compile("(?:.*/)?gemini-(?![12]\\b).*");

	private final List<Withheld> withheld = new ArrayList<>();

	/** Returns whether a message is refused once any message before it has changed. */
	public static boolean isBoundToHistory(ChatMessage message, @Nullable ModelProvider provider) {
		return message instanceof AiMessage reply && !Collections.disjoint(reply.attributes().keySet(), ATTRIBUTES)
				&& ModelFamily.of(provider, "") != ModelFamily.GEMINI;
	}

	/**
	 * Returns a reply without the thinking that is bound to its history, if it has any.
	 */
	public AiMessage withhold(AiMessage reply, @Nullable ModelProvider provider, Object model,
			List<ChatMessage> history) {
		if (!isBoundToHistory(reply, provider)) {
			return reply;
		}
		Map<String, Object> attributes = new HashMap<>(reply.attributes());
		attributes.keySet().removeAll(ATTRIBUTES);
		this.withheld.add(new Withheld(model, history.size(), history, reply));
		return reply.toBuilder().thinking(null).attributes(attributes).build();
	}

	/**
	 * Returns a reply of {@code retry.model} without any thinking. It goes into a memory
	 * that the first model will read.
	 * @param place the index that the reply will have in later requests
	 */
	public AiMessage withholdAll(AiMessage reply, @Nullable ModelProvider provider, Object model,
			List<ChatMessage> history, int place) {
		this.withheld.add(isBoundToHistory(reply, provider) ? new Withheld(model, history.size(), history, reply)
				: new Withheld(model, place, null, reply));
		return PortableHistory.withoutThinking(reply);
	}

	/** Returns a request with the thinking that its model can still use. */
	public ChatRequest restore(ChatRequest request, Object model) {
		if (this.withheld.isEmpty()) {
			return request;
		}
		List<ChatMessage> messages = new ArrayList<>(request.messages());
		for (Withheld reply : this.withheld) {
			int place = reply.model().equals(model) ? reply.placeIn(messages) : -1;
			if (place >= 0) {
				messages.set(place,
						((AiMessage) messages.get(place)).toBuilder()
							.thinking(reply.original().thinking())
							.attributes(reply.original().attributes())
							.build());
			}
		}
		return request.toBuilder().messages(messages).build();
	}

	/**
	 * Marks the tool calls of another model as such. Gemini 3 and later refuse an
	 * unsigned call after the last user message.
	 */
	public static ChatRequest markForeignCalls(ChatRequest request, @Nullable ModelProvider provider,
			String modelName) {
		if (ModelFamily.of(provider, modelName) != ModelFamily.GEMINI
				|| !GEMINI_THAT_SIGNS.matcher(modelName).matches()) {
			return request;
		}
		List<ChatMessage> messages = new ArrayList<>(request.messages());
		for (int i = messages.size() - 1; i >= 0 && !(messages.get(i) instanceof UserMessage); i--) {
			if (messages.get(i) instanceof AiMessage reply && reply.hasToolExecutionRequests()
					&& !reply.attributes().containsKey(SIGNATURE)) {
				messages.set(i, reply.toBuilder().attributes(Map.of(SIGNATURE, FOREIGN_CALL)).build());
			}
		}
		return request.toBuilder().messages(messages).build();
	}

	/**
	 * A reply that was handed on without its thinking.
	 *
	 * @param model the model that gave it
	 * @param place its index in a later request
	 * @param history the messages that it must follow, or null where any will do
	 * @param original the reply with its thinking
	 */
	private record Withheld(Object model, int place, @Nullable List<ChatMessage> history, AiMessage original) {

		/**
		 * Returns the index at which the thinking can be put back, or -1. A memory's
		 * window may have moved the reply towards the start.
		 */
		int placeIn(List<ChatMessage> messages) {
			if (this.history != null) {
				return (this.place < messages.size() && isReply(messages.get(this.place))
						&& messages.subList(0, this.place).equals(this.history)) ? this.place : -1;
			}
			return IntStream.range(0, Math.min(this.place + 1, messages.size()))
				.filter((i) -> isReply(messages.get(i)))
				.max()
				.orElse(-1);
		}

		/**
		 * A tool call's id and arguments may have been replaced since, but not its name.
		 */
		private boolean isReply(ChatMessage message) {
			return message instanceof AiMessage reply && reply.thinking() == null
					&& !reply.attributes().containsKey(SIGNATURE) && Objects.equals(reply.text(), this.original.text())
					&& toolNames(reply).equals(toolNames(this.original));
		}

		private static List<String> toolNames(AiMessage reply) {
			return reply.toolExecutionRequests().stream().map(ToolExecutionRequest::name).toList();
		}

	}

}
