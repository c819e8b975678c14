package io.github.jsonguardrail.internal.reply;

/**
 * Judges a value that Jackson has bound.
 */
@FunctionalInterface
public interface ValueCheck {

	/**
	 * Adds what is wrong with a value. The problems may already hold what was wrong with
	 * its JSON, and the value then has null in each faulty place.
	 */
	void check(Object value, Problems problems);

}
