package io.github.jsonguardrail.sample;

import java.math.BigDecimal;
import java.util.regex.Pattern;

import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;

import org.springframework.stereotype.Component;

/**
 * Rejects a unit price that the invoice does not print. A model can make lines up so that
 * they reach the total, and only the input shows it.
 */
@Component
class PrintedPricesRule implements OutputRule<Invoice> {

	/** What may divide a whole number, as in 1,250 or 1.250 or 1 250 or 1,25,000. */
	private static final String GROUPING = "(?:[.,'’\\h](?=\\d{3}|\\d\\d,\\d))?";

	@Override
	public void check(Invoice invoice, RuleContext context) {
		if (context.arguments().isEmpty()) {
			// A stored reply comes without its input.
			return;
		}
		String text = (String) context.arguments().get(0);
		for (int i = 0; i < invoice.lines().size(); i++) {
			BigDecimal price = invoice.lines().get(i).unitPrice();
			if (!isPrinted(price, text)) {
				context.reject("lines[" + i + "].unit_price",
						"the invoice does not print " + price + "; copy the price of one unit");
			}
		}
	}

	static boolean isPrinted(BigDecimal amount, String text) {
		String[] parts = amount.abs().stripTrailingZeros().toPlainString().split("\\.", 2);
		String whole = String.join(GROUPING, parts[0].split("", parts[0].length()));
		String fraction = (parts.length > 1) ? "[.,]" + parts[1] + "0*" : "(?:[.,]0+)?";
		return Pattern.compile("(?<!\\d[.,]?)" + whole + fraction + "(?![.,]?\\d)").matcher(text).find();
	}

}
