package io.github.jsonguardrail;

/**
 * A check of your own on an answer, which can compare it with the input. It runs inside
 * the attempt loop, on a value that has passed binding and constraints, and the model is
 * told what it rejects.
 * <p>
 * Each bean of this type checks each {@code T} in an answer or in a tool's arguments. For
 * a class of the application that holds at any depth; for one such as {@code String}, it
 * holds for the whole value and its elements. Beans run in {@code @Order}. A rule must be
 * thread-safe.
 * <p>
 * {@code T} can also be a supertype, or one variant of a polymorphic type. A rule for a
 * class of the application declares the output of each service method that returns one. A
 * property may be null unless its type or {@code strict} forbids that. A rule can call an
 * AI service.
 *
 * @param <T> the type that it checks
 * @see JsonExtractorOutputGuardrail.Builder#rule(OutputRule)
 */
@FunctionalInterface
public interface OutputRule<T> {

	/**
	 * Checks one value. An exception ends the call.
	 * @param value the value
	 * @param context the input, and the means to reject the value
	 */
	void check(T value, RuleContext context);

}
