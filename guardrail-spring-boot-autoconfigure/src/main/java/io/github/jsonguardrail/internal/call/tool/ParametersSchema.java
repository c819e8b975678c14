package io.github.jsonguardrail.internal.call.tool;

import java.util.LinkedHashMap;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.ResponseSchemaWriter;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundParameters;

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
		JsonObjectSchema ours = ResponseSchemaWriter.parameters(parameters, ParametersSchema::requires, requiresAll);
		JsonObjectSchema.Builder schema = ours.toBuilder();
		Map<String, JsonSchemaElement> definitions = new LinkedHashMap<>(ours.definitions());
		for (Property property : parameters.properties()) {
			if (property.slot().shape() instanceof Shape.Any) {
				schema.addProperty(property.name(), original.properties().get(property.name()));
				definitions.putAll(original.definitions());
			}
		}
		return schema.definitions(definitions).build();
	}

	/** Returns whether the specification requires an argument, or a member of one. */
	static boolean requires(Property property) {
		return property.required()
				|| (property.expected() && !property.defaulted() && !isOptionalToLangChain4j(property));
	}

	/**
	 * LangChain4j takes a member for optional where its {@code @JsonProperty} does not
	 * say {@code required = true}. A primitive stays required, as does a type that
	 * forbids null.
	 */
	private static boolean isOptionalToLangChain4j(Property property) {
		return !property.slot().refusesNull()
				&& BoundParameters.annotationsOnField(property).anyMatch(JsonProperty.class::isInstance);
	}

}
