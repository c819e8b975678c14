package io.github.jsonguardrail.internal.shape;

/**
 * The measures of a response schema that providers limit. They are counted in the schema
 * as it is sent: an object counts each time that it is written out, and a definition
 * once.
 *
 * @param recursive whether the schema refers to itself, which Anthropic refuses
 * @param requiredCycle whether it refers to itself through required properties alone,
 * nullable or not, which Gemini refuses
 * @param optionalProperties the properties that are not required; Anthropic takes 24
 * @param unions the {@code anyOf}s, nullable values among them; Anthropic takes 16
 * @param forbidsNullForOptional whether a property may be absent but not null, which
 * OpenAI's strict mode cannot say
 * @param hasQuoteInEnum whether a constant holds a double quote or a line break, which
 * OpenAI's strict mode refuses
 * @param size the measures that OpenAI limits
 */
public record SchemaComplexity(boolean recursive, boolean requiredCycle, int optionalProperties, int unions,
		boolean forbidsNullForOptional, boolean hasQuoteInEnum, SchemaSize size) {

}
