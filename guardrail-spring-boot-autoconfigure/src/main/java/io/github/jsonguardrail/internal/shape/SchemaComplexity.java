package io.github.jsonguardrail.internal.shape;

import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;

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

	/** The measures where there is no schema. */
	static final SchemaComplexity NONE = new SchemaComplexity(false, false, 0, 0, false, false, SchemaSize.ZERO);

	/**
	 * Measures a schema.
	 * @param shape the object that it was written from
	 */
	static SchemaComplexity of(JsonObjectSchema schema, Shape shape) {
		// Only a recursive object gets a definition.
		boolean recursive = !schema.definitions().isEmpty();
		return new SchemaComplexity(recursive,
				recursive && shape.selfAndDescendants().anyMatch(SchemaComplexity::requiresItself),
				SchemaTree.optionalProperties(schema), SchemaTree.unions(schema),
				shape.selfAndDescendants()
					.flatMap((inner) -> inner.properties().stream())
					.anyMatch(Property::isAbsentOrGiven),
				SchemaTree.selfAndInner(schema).anyMatch(SchemaComplexity::hasQuote), SchemaSize.of(schema));
	}

	private static boolean requiresItself(Shape shape) {
		return shape instanceof Struct && shape
			.descendants((inner) -> (inner instanceof Struct) ? inner.shapesOf(Property::expected) : inner.children())
			.contains(shape);
	}

	private static boolean hasQuote(JsonSchemaElement element) {
		return element instanceof JsonEnumSchema constants && constants.enumValues()
			.stream()
			.anyMatch((value) -> value.contains("\"") || value.contains("\n") || value.contains("\r"));
	}

}
