package io.github.jsonguardrail.internal.guard.grounding;

/**
 * Is told of each number or date in a folded text. A spelling with two readings is
 * reported once for each.
 *
 * @param <T> the class of the values
 */
@FunctionalInterface
interface Mentions<T> {

	/**
	 * Takes a value that is written from one index up to another.
	 * @param sure whether this is the only reading, or clearly the likeliest
	 */
	void add(T value, int start, int end, boolean sure);

}
