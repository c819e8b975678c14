package io.github.jsonguardrail.sample;

/**
 * Answers a customer in prose, and may refund an order on the way. Its answer is not
 * guarded, but its tool calls are, since {@code guardrail.tools.enabled} is set.
 */
public interface SupportDesk {

	String answer(String message);

}
