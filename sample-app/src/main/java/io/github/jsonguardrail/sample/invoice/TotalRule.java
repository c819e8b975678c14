package io.github.jsonguardrail.sample.invoice;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;

import org.springframework.stereotype.Component;

/**
 * Doubts amounts that do not add up. The invoice itself may be wrong, so this is for a
 * person to decide. A model that is told to mend it would invent a line.
 */
@Component
class TotalRule implements OutputRule<Invoice> {

	/** Such as 1,250.00 or 1.250,00, and no part of a date. */
	private static final Pattern AMOUNT = Pattern
		.compile("(?<![\\d.,])\\d{1,12}([.,'’]\\d{3}){0,3}[.,]\\d\\d(?![.,]?\\d)");

	@Override
	public void check(Invoice invoice, RuleContext context) {
		BigDecimal subtotal = invoice.subtotal();
		BigDecimal tax = Objects.requireNonNullElse(invoice.tax(), BigDecimal.ZERO);
		BigDecimal total = invoice.total();
		// On some invoices the prices include the tax, and the lines add up to the total.
		boolean linesFit = linesAddUpTo(invoice, total)
				|| linesAddUpTo(invoice, (subtotal != null) ? subtotal : total.subtract(tax));
		if (!linesFit) {
			BigDecimal sum = sumOfLines(invoice);
			context.doubt((subtotal != null) ? "subtotal" : "total", "the lines add up to " + cents(sum)
					+ ((subtotal == null && tax.signum() != 0) ? ", or " + cents(sum.add(tax)) + " with the tax" : ""));
		}
		if (subtotal != null && subtotal.add(tax).compareTo(total) != 0) {
			context.doubt("total", "the subtotal and the tax add up to " + cents(subtotal.add(tax)));
		}
		else if (linesFit) {
			doubtIfTheTextHasMore(invoice, context);
		}
	}

	/** Some invoices round each line, and others only the sum. */
	private static boolean linesAddUpTo(Invoice invoice, BigDecimal amount) {
		int digits = invoice.currency().getDefaultFractionDigits();
		BigDecimal ofRounded = invoice.lines()
			.stream()
			.map((line) -> line.amount().setScale(digits, RoundingMode.HALF_UP))
			.reduce(BigDecimal.ZERO, BigDecimal::add);
		return amount.compareTo(ofRounded) == 0
				|| amount.compareTo(sumOfLines(invoice).setScale(digits, RoundingMode.HALF_UP)) == 0;
	}

	/**
	 * A model that overlooks the tax gives the subtotal as the total, and then everything
	 * adds up. What is left over in the text gives that away.
	 */
	private static void doubtIfTheTextHasMore(Invoice invoice, RuleContext context) {
		Set<BigDecimal> explained = new TreeSet<>();
		Stream
			.concat(Stream.of(invoice.subtotal(), invoice.tax()).filter(Objects::nonNull),
					invoice.lines().stream().flatMap((line) -> Stream.of(line.unitPrice(), line.amount())))
			.forEach((amount) -> explained.add(amount.abs().setScale(2, RoundingMode.HALF_UP)));
		AMOUNT.matcher((String) context.arguments().get(0))
			.results()
			.map(MatchResult::group)
			.map((written) -> new BigDecimal(written.replaceAll("\\D", "")).movePointLeft(2))
			.filter((amount) -> amount.compareTo(invoice.total().abs()) > 0 && !explained.contains(amount))
			.max(Comparator.naturalOrder())
			.ifPresent((larger) -> context.doubt("total",
					"the text has a larger amount, " + cents(larger) + ", which may be the total with tax"));
	}

	private static BigDecimal sumOfLines(Invoice invoice) {
		return invoice.lines().stream().map(Invoice.Line::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
	}

	private static String cents(BigDecimal amount) {
		return amount.setScale(2, RoundingMode.HALF_UP).toPlainString();
	}

}
