package io.github.jsonguardrail.sample;

import java.util.List;
import java.util.Locale;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;

/**
 * Not a language model. It plays back the replies under {@code script/} for the invoices
 * under {@code invoices/}: first the routing, and then each attempt at the extraction.
 */
record ScriptedModel(List<ChatModelListener> listeners) implements ChatModel {

	static final List<String> INVOICES = List.of("a-1042", "b-2077", "c-3310");

	@Override
	public ChatResponse doChat(ChatRequest request) {
		String question = ((UserMessage) request.messages().get(0)).singleText().toLowerCase(Locale.ROOT);
		String reply = INVOICES.stream()
			.filter(question::contains)
			.findFirst()
			.map((invoice) -> replyFrom(List.of(Resources.text("script/" + invoice + ".txt").split("\\R---\\R", -1)),
					question, request.messages()))
			.orElse("I am a scripted model, and know only the sample's own invoices.");
		return ChatResponse.builder().aiMessage(AiMessage.from(reply)).finishReason(FinishReason.STOP).build();
	}

	private static String replyFrom(List<String> script, String question, List<ChatMessage> messages) {
		if (question.startsWith("which department")) {
			return script.get(0);
		}
		return script.get((messages.size() == 1) ? 1 : script.size() - 1);
	}

}
