package io.github.jsonguardrail.manual;

import java.util.List;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import io.github.jsonguardrail.support.ScriptedModel;

/** Calls of the manual's refund tool, and their results. */
final class RefundCalls {

	private RefundCalls() {
	}

	static AiMessage refund(String order, String amount) {
		return AiMessage.from(ToolExecutionRequest.builder()
			.name("refund")
			.arguments("{\"order\":\"%s\",\"amount\":%s}".formatted(order, amount))
			.build());
	}

	/** Returns the tool results in the model's last request. */
	static List<String> results(ScriptedModel model) {
		return model.requests()
			.get(model.requests().size() - 1)
			.messages()
			.stream()
			.filter(ToolExecutionResultMessage.class::isInstance)
			.map((result) -> ((ToolExecutionResultMessage) result).text())
			.toList();
	}

}
