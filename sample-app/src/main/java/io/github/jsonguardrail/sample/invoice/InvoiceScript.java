package io.github.jsonguardrail.sample.invoice;

import java.util.List;
import java.util.Optional;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import io.github.jsonguardrail.sample.model.ModelProperties;
import io.github.jsonguardrail.sample.model.Script;
import io.github.jsonguardrail.sample.model.UnscriptedTextException;

import org.springframework.stereotype.Component;

/**
 * The scripted model's replies for the sample's own invoices.
 */
@Component
class InvoiceScript implements Script {

	private final ModelProperties model;

	InvoiceScript(ModelProperties model) {
		this.model = model;
	}

	boolean isInUse() {
		return this.model.isScripted();
	}

	/**
	 * Refuses an edited text on the scripted model, whose prepared figures would be wrong
	 * for it. The model cannot tell, since a request has more than the text in it.
	 */
	void checkCanRead(String text) {
		if (isInUse() && SampleInvoice.ALL.stream().noneMatch((invoice) -> words(invoice.text()).equals(words(text)))) {
			throw new UnscriptedTextException();
		}
	}

	@Override
	public Optional<AiMessage> replyTo(List<ChatMessage> messages) {
		String task = SystemMessage.findFirst(messages).map(SystemMessage::text).orElse("");
		// Examples come first, so the question is the last message with an invoice in it.
		for (int i = messages.size() - 1; i >= 0; i--) {
			for (SampleInvoice invoice : SampleInvoice.ALL) {
				if (messages.get(i) instanceof UserMessage user
						&& words(user.singleText()).startsWith(words(invoice.text()))) {
					return reply(task, invoice.script(), messages.subList(i + 1, messages.size())).map(AiMessage::from);
				}
			}
		}
		return Optional.empty();
	}

	private static Optional<String> reply(String task, List<String> script, List<ChatMessage> afterQuestion) {
		if (task.startsWith(InvoiceReader.CLASSIFY)) {
			return Optional.of(script.get(0));
		}
		if (task.startsWith(InvoiceReader.ROUTE)) {
			return Optional.of(script.get(1));
		}
		if (!task.startsWith(InvoiceReader.READ)) {
			return Optional.empty();
		}
		List<String> attempts = script.subList(2, script.size());
		int next = (!afterQuestion.isEmpty() && afterQuestion.get(0) instanceof AiMessage rejected)
				? attempts.indexOf(rejected.text()) + 1 : 0;
		return Optional.of(attempts.get(Math.min(next, attempts.size() - 1)));
	}

	private static String words(String text) {
		return text.replaceAll("[\\s\\uFEFF]+", " ").strip();
	}

}
