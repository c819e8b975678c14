package io.github.jsonguardrail.sample.model;

import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;

/**
 * Not a language model. It plays back the reply of the first {@link Script} that has one.
 */
record ScriptedModel(List<Script> scripts, List<ChatModelListener> listeners) implements ChatModel {

	@Override
	public ChatResponse doChat(ChatRequest request) {
		AiMessage reply = this.scripts.stream()
			.flatMap((script) -> script.replyTo(request.messages()).stream())
			.findFirst()
			.orElseThrow(UnscriptedTextException::new);
		return ChatResponse.builder().aiMessage(reply).finishReason(FinishReason.STOP).build();
	}

}
