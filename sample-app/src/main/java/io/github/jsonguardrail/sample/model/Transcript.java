package io.github.jsonguardrail.sample.model;

import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.listener.ChatModelRequestContext;
import dev.langchain4j.model.chat.listener.ChatModelResponseContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import org.jspecify.annotations.Nullable;

import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/**
 * Prints each reply and tool call, and what the model is told about it.
 */
@Component
@Profile("!web")
public class Transcript implements ChatModelListener {

	public static void print(String label, @Nullable Object value) {
		System.out.print(label + ":\n" + String.valueOf(value).indent(4));
	}

	@Override
	public void onRequest(ChatModelRequestContext context) {
		List<ChatMessage> messages = context.chatRequest().messages();
		ChatMessage last = messages.get(messages.size() - 1);
		if (last instanceof ToolExecutionResultMessage result) {
			print("Tool result", result.text());
		}
		else if (last instanceof UserMessage reprompt && isReprompt(context.chatRequest())) {
			print("Reprompt", reprompt.singleText());
		}
	}

	/**
	 * Only the support desk, which has the tools, takes a second message from a person.
	 */
	private static boolean isReprompt(ChatRequest request) {
		return request.toolSpecifications().isEmpty()
				&& request.messages().stream().filter(UserMessage.class::isInstance).count() > 1;
	}

	@Override
	public void onResponse(ChatModelResponseContext context) {
		AiMessage reply = context.chatResponse().aiMessage();
		reply.toolExecutionRequests().forEach((call) -> print("Tool call", call.name() + " " + call.arguments()));
		if (!reply.hasToolExecutionRequests()) {
			print("Reply", reply.text());
		}
	}

}
