package io.github.jsonguardrail.sample;

import java.util.List;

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

	private static final String UNKNOWN_TEXT = "I am a scripted model, and know only the sample's own invoices, exactly as they are.";

	@Override
	public ChatResponse doChat(ChatRequest request) {
		String message = ((UserMessage) request.messages().get(0)).singleText();
		AiMessage reply = message.equals(ScriptedDesk.COMPLAINT) ? ScriptedDesk.reply(request.messages())
				: AiMessage.from(Resources.INVOICES.stream()
					.filter((invoice) -> isAbout(invoice, message))
					.findFirst()
					.map((invoice) -> replyFrom(Resources.script(invoice), message, request.messages()))
					.orElse(UNKNOWN_TEXT));
		return ChatResponse.builder().aiMessage(reply).finishReason(FinishReason.STOP).build();
	}

	/**
	 * A message is the question, a blank line, the document, and then the starter's
	 * request for a format. The whole document must be the example, since the prepared
	 * figures would be wrong for an edited one.
	 */
	private static boolean isAbout(String invoice, String message) {
		String afterQuestion = message.substring(message.indexOf("\n\n") + 1);
		return words(afterQuestion).startsWith(words(Resources.invoice(invoice)) + " Answer with ");
	}

	private static String words(String text) {
		return text.replaceAll("[\\s\\uFEFF]+", " ").strip();
	}

	private static String replyFrom(List<String> script, String question, List<ChatMessage> messages) {
		if (question.startsWith("What kind")) {
			return script.get(0);
		}
		if (question.startsWith("Which department")) {
			return script.get(1);
		}
		List<String> attempts = script.subList(2, script.size());
		int next = (messages.size() > 1 && messages.get(1) instanceof AiMessage rejected)
				? attempts.indexOf(rejected.text()) + 1 : 0;
		return attempts.get(Math.min(next, attempts.size() - 1));
	}

}
