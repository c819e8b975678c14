package io.github.jsonguardrail.sample.invoice;

import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;

import org.springframework.stereotype.Component;

/**
 * Doubts dates that may have been mixed up. Both are in the text, so {@code @Verbatim}
 * cannot tell.
 */
@Component
class DueDateRule implements OutputRule<Invoice> {

	@Override
	public void check(Invoice invoice, RuleContext context) {
		if (invoice.due() != null && !invoice.issued().isBefore(invoice.due())) {
			context.doubt("issued", "this is not before the due date, so the two may have been mixed up");
		}
	}

}
