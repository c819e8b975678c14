package io.github.jsonguardrail.sample.invoice;

import java.math.BigDecimal;

import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;

import org.springframework.stereotype.Component;

/**
 * Doubts a total that is not the sum of the lines. The invoice itself may be wrong, so
 * this is for a person to decide. A model that is told to mend it would invent a line.
 */
@Component
class TotalRule implements OutputRule<Invoice> {

	@Override
	public void check(Invoice invoice, RuleContext context) {
		BigDecimal sum = invoice.lines().stream().map(Invoice.Line::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
		if (sum.compareTo(invoice.total()) != 0) {
			context.doubt("total", "the lines add up to " + sum.toPlainString());
		}
	}

}
