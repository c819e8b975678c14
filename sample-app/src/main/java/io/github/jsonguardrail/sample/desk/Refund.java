package io.github.jsonguardrail.sample.desk;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;

import tools.jackson.databind.json.JsonMapper;

/**
 * The arguments of a call to {@link Refunds}.
 */
record Refund(String order, BigDecimal amount) {

	Refund {
		order = order.strip().toUpperCase(Locale.ROOT);
	}

	static Refund of(Map<String, ?> arguments) {
		return JsonMapper.shared().convertValue(arguments, Refund.class);
	}

	/** Returns a text such as "12.50 EUR for order A-17". */
	String inWords() {
		return Euros.format(this.amount) + " for order " + this.order;
	}

}
