package io.github.jsonguardrail.sample.desk;

import java.math.BigDecimal;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.exception.ToolErrorVisibleToLlm;
import io.github.jsonguardrail.Verbatim;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.Positive;

import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/**
 * The support desk's tool. The customer must have named both the order and the amount,
 * and {@link RefundRule} says which calls wait for a person.
 */
@Component
class Refunds {

	static final String TOOL = "refund";

	private final Ledger ledger;

	private final ConversationLog log;

	Refunds(Ledger ledger, ConversationLog log) {
		this.ledger = ledger;
		this.log = log;
	}

	/**
	 * An approved call runs in the approver's thread, so the customer comes from the
	 * memory id.
	 */
	@Tool(name = TOOL, value = "Pays money back for an order")
	@Transactional
	public String refund(@ToolMemoryId String customer, @P("The order's number") @Verbatim String order,
			@P("In euros") @Verbatim @Positive @Digits(integer = 10, fraction = 2) BigDecimal amount) {
		Refund refund = new Refund(order, amount);
		// The rule has checked this too, but another refund may have been paid since.
		if (!this.ledger.pay(customer, refund)) {
			throw ToolErrorVisibleToLlm.from("That is more than is left to refund of the order.");
		}
		String receipt = "Refunded " + refund.inWords() + ".";
		this.log.note(customer, receipt);
		return receipt;
	}

}
