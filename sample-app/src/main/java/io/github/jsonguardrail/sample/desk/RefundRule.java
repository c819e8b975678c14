package io.github.jsonguardrail.sample.desk;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;

import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.sample.desk.Ledger.Order;

import org.springframework.stereotype.Component;

/**
 * Rejects a refund that the order does not cover, and holds a large one for a person. It
 * runs again when they approve. Both the model and the person read its sentences.
 */
@Component
class RefundRule implements ToolRule {

	/** It counts for each order, so that a large refund cannot be paid in small parts. */
	static final BigDecimal LIMIT = new BigDecimal("100");

	private final Ledger ledger;

	RefundRule(Ledger ledger) {
		this.ledger = ledger;
	}

	@Override
	public Set<String> tools() {
		return Set.of(Refunds.TOOL);
	}

	@Override
	public void check(String tool, Map<String, Object> arguments, RuleContext context) {
		Refund refund = Refund.of(arguments);
		Order order = this.ledger.find(String.valueOf(context.memoryId()), refund.order()).orElse(null);
		if (order == null) {
			context.reject("", "The customer has no order %s.".formatted(refund.order()));
			return;
		}
		BigDecimal refundedAfterwards = order.refunded().add(refund.amount());
		if (refundedAfterwards.compareTo(order.total()) > 0) {
			context.reject("", "Order %s has %s left to refund.".formatted(order.number(), Euros.format(order.left())));
		}
		else if (refundedAfterwards.compareTo(LIMIT) > 0) {
			context.doubt("", "The order's refunds would come to %s. The desk may pay only %s without approval."
				.formatted(Euros.format(refundedAfterwards), Euros.format(LIMIT)));
		}
	}

}
