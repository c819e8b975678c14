package io.github.jsonguardrail;

/**
 * A bean that adjusts the builder of each declared output, for example to add a Jackson
 * module. Customizers run in bean order, after the output's settings have been applied.
 * <p>
 * The modules that it adds are also used for the arguments of tools. To collect those, it
 * is called once more, with a builder for {@code Map}.
 */
@FunctionalInterface
public interface JsonGuardrailCustomizer {

	/**
	 * Adjusts one output's builder.
	 * @param builder the builder
	 */
	void customize(JsonExtractorOutputGuardrail.Builder<?> builder);

}
