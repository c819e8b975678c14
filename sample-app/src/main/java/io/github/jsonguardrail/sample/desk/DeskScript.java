package io.github.jsonguardrail.sample.desk;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import io.github.jsonguardrail.sample.model.Script;

import org.springframework.stereotype.Component;

/**
 * The scripted model's part at the support desk. It understands one sentence, with any
 * amount and order. Where the order is left out it invents one, as a small model might.
 */
@Component
class DeskScript implements Script {

	private static final Pattern REQUEST = Pattern.compile(
			"(?:please )?refund €?(?<amount>(?:0|[1-9]\\d{0,8}|[1-9]\\d{0,2},\\d{3})(?:\\.\\d\\d?)?)(?: ?(?:EUR|euros|€))?"
					+ "(?: for (?:order )?(?<order>[A-Z]-\\d{1,9}))?[.!]?",
			Pattern.CASE_INSENSITIVE);

	private static final String INVENTED_ORDER = "A-71";

	@Override
	public Optional<AiMessage> replyTo(List<ChatMessage> messages) {
		if (!(messages.get(0) instanceof SystemMessage system && system.text().startsWith(SupportDesk.ROLE))) {
			return Optional.empty();
		}
		if (messages.get(messages.size() - 1) instanceof ToolExecutionResultMessage result) {
			return Optional.of(AiMessage.from(answerTo(result)));
		}
		return UserMessage.findLast(messages).map((message) -> actOn(message.singleText()));
	}

	private static AiMessage actOn(String message) {
		Matcher request = REQUEST.matcher(message.replaceAll("\\s+", " "));
		if (!request.matches()) {
			return AiMessage.from("I am a script and no model, so I understand only a sentence such as "
					+ "\"Please refund 12.50 EUR for order A-17.\"");
		}
		String order = Objects.requireNonNullElse(request.group("order"), INVENTED_ORDER);
		return AiMessage.from(ToolExecutionRequest.builder()
			.id(UUID.randomUUID().toString())
			.name(Refunds.TOOL)
			.arguments("{\"order\": \"%s\", \"amount\": %s}".formatted(order, request.group("amount").replace(",", "")))
			.build());
	}

	private static String answerTo(ToolExecutionResultMessage result) {
		if (Boolean.TRUE.equals(result.isError())) {
			return "I could not refund that. Please check the order and the amount, and ask again.";
		}
		return result.text().startsWith("Refunded") ? "The money is on its way back to you."
				: "A colleague must approve that refund first. You will see the decision here.";
	}

}
