package io.github.jsonguardrail.internal.call.tool;

import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.SchemaWriter;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Writes a method's parameters for its specification. Constraints go into the
 * descriptions, since Claude's strict tools refuse numeric keywords.
 */
final class ParametersSchema {

	private ParametersSchema() {
	}

	/**
	 * Returns the schema of a method's parameters.
	 * @param original LangChain4j's schema, which is kept for a parameter whose form we
	 * do not know, such as one with a deserializer of its own
	 * @param requiresAll whether the client may make the model give every property
	 */
	static JsonObjectSchema of(Struct parameters, JsonObjectSchema original, boolean requiresAll) {
		return SchemaWriter.parameters(parameters, original, requiresAll);
	}

	/** Returns whether the specification requires an argument, or a member of one. */
	static boolean requires(Property property) {
		return property.isRequiredArgument();
	}

}
