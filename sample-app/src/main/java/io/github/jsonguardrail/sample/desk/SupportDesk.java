package io.github.jsonguardrail.sample.desk;

import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.Source;
import org.jspecify.annotations.Nullable;

/**
 * Answers a customer in prose, and may refund an order on the way. Its answer is not
 * guarded, but its tool calls are.
 */
public interface SupportDesk {

	/** The sample has no login, so it has one customer. Take yours from the login. */
	String CUSTOMER = "customer-1";

	String ROLE = "You are a shop's support desk. Answer in one or two sentences.\n";

	/**
	 * The notes are no {@code @Source}, so an amount that stands only there is not
	 * refunded.
	 */
	@SystemMessage(ROLE + """
			To refund, call the tool with the order number and the amount that the customer gave. \
			Ask for them if they are missing. Say that money was paid only if the tool or a note says so.
			The bookkeeper's notes, oldest first:
			{{notes}}""")
	@UserMessage("{{message}}")
	@Nullable String answer(@MemoryId String customer, @Source @V("message") String message, @V("notes") String notes);

}
