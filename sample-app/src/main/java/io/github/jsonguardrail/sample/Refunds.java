package io.github.jsonguardrail.sample;

import java.math.BigDecimal;

import dev.langchain4j.agent.tool.Tool;
import io.github.jsonguardrail.Verbatim;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.Positive;

/**
 * The support desk's tool. Its declaration says all that is allowed: an order that the
 * customer named, and an amount within the desk's limit.
 */
class Refunds {

	@Tool("Pays money back for an order")
	String refund(@Verbatim String order, @Positive @DecimalMax("100") BigDecimal amount) {
		return "Refunded " + amount + " for order " + order;
	}

}
