package io.github.jsonguardrail.internal.call.tool;

import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.Tool;
import io.github.jsonguardrail.Verbatim;
import jakarta.validation.constraints.Positive;

/** Tools that note what they have done. */
class Till {

	final List<String> actions = new CopyOnWriteArrayList<>();

	static String refund(String order, int amount) {
		return "{\"order\":\"" + order + "\",\"amount\":" + amount + "}";
	}

	@Tool
	String refund(@Verbatim String order, @Positive BigDecimal amount) {
		this.actions.add(order + " " + amount);
		return "refunded";
	}

	@Tool
	String latestOrder(@P(required = false) String customer) {
		return "{\"id\":\"C-3\"}";
	}

	@Tool
	String status(String order) {
		throw new IllegalArgumentException("There is no order " + order);
	}

	@Tool(returnBehavior = ReturnBehavior.IMMEDIATE)
	String close(@Positive int ticket) {
		this.actions.add("closed " + ticket);
		return "closed";
	}

}
