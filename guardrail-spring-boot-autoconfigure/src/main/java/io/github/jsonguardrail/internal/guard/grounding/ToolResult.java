package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import org.jspecify.annotations.Nullable;

/**
 * A tool's result, with the arguments that the model passed to get it.
 *
 * @param message the result
 * @param passed the arguments as JSON, or null where the call is no longer in memory
 */
record ToolResult(ToolExecutionResultMessage message, @Nullable String passed) {

	/**
	 * Returns the results in some messages. Each is paired with its call by the id, or by
	 * its position where a provider gives no ids or the same one twice.
	 */
	static List<ToolResult> allIn(List<ChatMessage> messages) {
		List<ToolResult> results = new ArrayList<>();
		List<ToolExecutionRequest> calls = List.of();
		Map<String, ToolExecutionRequest> callsById = new HashMap<>();
		int place = 0;
		for (ChatMessage message : messages) {
			if (message instanceof AiMessage reply) {
				calls = reply.toolExecutionRequests();
				calls.forEach((call) -> callsById.put(call.id(), call));
				place = 0;
			}
			else if (message instanceof ToolExecutionResultMessage result) {
				ToolExecutionRequest call = (place < calls.size()) ? calls.get(place++) : null;
				if (call == null || !Objects.equals(call.id(), result.id())) {
					call = callsById.getOrDefault(result.id(), call);
				}
				results.add(new ToolResult(result, (call != null) ? call.arguments() : null));
			}
		}
		return results;
	}

	/**
	 * Returns the texts that may be quoted. "No order Z-99" only echoes the model, so
	 * they are no source for what it passed.
	 */
	List<Region> regions() {
		if (this.message.attributes().containsKey(CallTexts.NO_SOURCE)) {
			return List.of();
		}
		SourceText arguments = SourceText.ofToolResult(Objects.requireNonNullElse(this.passed, ""));
		return new ArgumentParts(this.message.contents()).texts()
			.stream()
			.map((text) -> Region.ofToolResult(SourceText.ofToolResult(text), arguments))
			.toList();
	}

	boolean hasMedia() {
		return new ArgumentParts(this.message.contents()).hasMedia();
	}

}
