package io.github.jsonguardrail.internal.provider;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import org.jspecify.annotations.Nullable;

/**
 * The signed thinking of one call. Claude signs its thinking over the history as it was
 * sent, and refuses it after any other. So a reply travels without it, and gets it back
 * wherever it follows that same history, as a tool call does in the next round.
 */
public final class SignedThinking {

	private static final Set<String> ATTRIBUTES = Set.of("thinking_signature", "redacted_thinking");

	private final List<Withheld> withheld = new ArrayList<>();

	/**
	 * Returns a reply without its signed thinking, if it has any.
	 */
	public AiMessage withhold(AiMessage reply, @Nullable ModelProvider provider, Object model,
			List<ChatMessage> history) {
		// Gemini uses the same attribute, and requires it back whatever the history.
		if (Collections.disjoint(reply.attributes().keySet(), ATTRIBUTES)
				|| ModelFamily.of(provider, "") == ModelFamily.GEMINI) {
			return reply;
		}
		Map<String, Object> attributes = new HashMap<>(reply.attributes());
		attributes.keySet().removeAll(ATTRIBUTES);
		AiMessage unsigned = reply.toBuilder().thinking(null).attributes(attributes).build();
		this.withheld.add(new Withheld(model, history, unsigned, reply));
		return unsigned;
	}

	/**
	 * Returns a request with the thinking that its model can still verify.
	 */
	public ChatRequest restore(ChatRequest request, Object model) {
		if (this.withheld.isEmpty()) {
			return request;
		}
		List<ChatMessage> messages = new ArrayList<>(request.messages());
		for (Withheld reply : this.withheld) {
			int place = reply.history().size();
			if (reply.model().equals(model) && place < messages.size() && messages.get(place).equals(reply.unsigned())
					&& messages.subList(0, place).equals(reply.history())) {
				messages.set(place, reply.signed());
			}
		}
		return request.toBuilder().messages(messages).build();
	}

	private record Withheld(Object model, List<ChatMessage> history, AiMessage unsigned, AiMessage signed) {
	}

}
