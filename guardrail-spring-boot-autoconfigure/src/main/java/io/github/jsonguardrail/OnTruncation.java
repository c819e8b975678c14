package io.github.jsonguardrail;

/**
 * What to do when a model stops at its token limit before the answer is complete.
 * <p>
 * A reply that may be cut is accepted only if it is exactly one complete value, since
 * anything else could be a draft. Whatever is set here, the end of Claude's context
 * window, a content filter and a refusal fail the call, and a finish reason of
 * {@code OTHER} is reprompted.
 */
public enum OnTruncation {

	/** End the call at once. The same limit would most likely cut the next reply too. */
	FAIL,

	/** Ask again, for a shorter reply. */
	REPROMPT

}
