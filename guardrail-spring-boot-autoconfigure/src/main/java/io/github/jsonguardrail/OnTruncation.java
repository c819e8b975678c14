package io.github.jsonguardrail;

/**
 * What to do when a model stops at its token limit before the answer is complete.
 */
public enum OnTruncation {

	/** End the call at once. The same limit would most likely cut the next reply too. */
	FAIL,

	/** Ask again, for a shorter reply. */
	REPROMPT

}
