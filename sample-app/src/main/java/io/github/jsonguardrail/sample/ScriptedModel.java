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
 * under {@code invoices/}: the kind, the routing, and then each attempt at the
 * extraction.
 */
record ScriptedModel(List<ChatModelListener> listeners) implements ChatModel {

	@Override
	public ChatResponse doChat(ChatRequest request) {
		String question = ((UserMessage) request.messages().get(0)).singleText().toLowerCase(Locale.ROOT);
		String reply = Resources.INVOICES.stream()
			.filter(question::contains)
			.findFirst()
			.map((invoice) -> replyFrom(Resources.script(invoice), question, request.messages()))
			.orElse("I am a scripted model, and know only the sample's own invoices.");
		return ChatResponse.builder().aiMessage(AiMessage.from(reply)).finishReason(FinishReason.STOP).build();
	}

	private static String replyFrom(List<String> script, String question, List<ChatMessage> messages) {
		if (question.startsWith("what kind")) {
			return script.get(0);
		}
		if (question.startsWith("which department")) {
			return script.get(1);
		}
		List<String> attempts = script.subList(2, script.size());
		int next = (messages.size() > 1 && messages.get(1) instanceof AiMessage rejected)
				? attempts.indexOf(rejected.text()) + 1 : 0;
		return attempts.get(Math.min(next, attempts.size() - 1));
	}

}
