package com.acme;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;

/**
 * A model that gives the replies that it was told to. One that starts with "carry" calls
 * that tool.
 */
class Script implements ChatModel {

	private final Queue<String> replies = new ArrayDeque<>();

	private List<ChatMessage> messages = List.of();

	void answer(String... next) {
		this.replies.addAll(List.of(next));
	}

	String lastMessage() {
		return this.messages.get(this.messages.size() - 1).toString();
	}

	String lastRequest() {
		return this.messages.toString();
	}

	@Override
	public ChatResponse doChat(ChatRequest request) {
		this.messages = request.messages();
		String reply = this.replies.remove();
		return ChatResponse.builder()
			.aiMessage(reply.startsWith("carry ")
					? AiMessage.from(ToolExecutionRequest.builder().name("carry").arguments(reply.substring(6)).build())
					: AiMessage.from(reply))
			.build();
	}

	StreamingChatModel streaming() {
		return new StreamingChatModel() {

			@Override
			public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
				ChatResponse response = Script.this.doChat(request);
				List.of(response.aiMessage().text().split("(?<=,)")).forEach(handler::onPartialResponse);
				handler.onCompleteResponse(response);
			}

		};
	}

}
