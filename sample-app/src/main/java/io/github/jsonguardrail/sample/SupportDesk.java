package io.github.jsonguardrail.sample;

/**
 * Answers a customer in prose, and may refund an order on the way. Its answer is not
 * guarded, but its tool calls are, since the tool declares checks.
 */
public interface SupportDesk {

	String answer(String message);

}
