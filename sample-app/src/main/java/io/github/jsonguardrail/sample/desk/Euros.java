package io.github.jsonguardrail.sample.desk;

import java.math.BigDecimal;
import java.util.Locale;

/**
 * Writes every amount of the support desk, so that the page need not calculate.
 */
final class Euros {

	private Euros() {
	}

	/** Returns a text such as "1,250.00 EUR". */
	static String format(BigDecimal amount) {
		return String.format(Locale.ROOT, "%,.2f EUR", amount);
	}

}
