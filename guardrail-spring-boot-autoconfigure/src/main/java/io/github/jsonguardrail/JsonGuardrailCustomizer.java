package io.github.jsonguardrail;

/**
 * A bean that adjusts the builder of each declared output, for example to add a Jackson
 * module. Customizers run in bean order, after the output's settings have been applied.
 */
@FunctionalInterface
public interface JsonGuardrailCustomizer {

	/**
	 * Adjusts one output's builder.
	 * @param builder the builder
	 */
	void customize(JsonExtractorOutputGuardrail.Builder<?> builder);

}
