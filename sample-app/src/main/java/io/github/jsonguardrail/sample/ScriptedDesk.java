package io.github.jsonguardrail.sample;

import java.util.List;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;

/**
 * The scripted model's part at the support desk. It tries an invented order and too large
 * a refund before the right one, and then answers the customer.
 */
final class ScriptedDesk {

	static final String COMPLAINT = "Order A-17 came with a broken cup. Please pay the 12.50 for it back.";

	private static final List<String> ARGUMENTS = List.of("{\"order\": \"A-71\", \"amount\": 12.50}",
			"{\"order\": \"A-17\", \"amount\": 1250}", "{\"order\": \"A-17\", \"amount\": 12.50}");

	private ScriptedDesk() {
	}

	static AiMessage reply(List<ChatMessage> messages) {
		int calls = (int) messages.stream().filter(ToolExecutionResultMessage.class::isInstance).count();
		if (calls >= ARGUMENTS.size()) {
			return AiMessage.from("I am sorry about the cup. The 12.50 is on its way back to you.");
		}
		return AiMessage.from(ToolExecutionRequest.builder()
			.id("call-" + calls)
			.name("refund")
			.arguments(ARGUMENTS.get(calls))
			.build());
	}

}
