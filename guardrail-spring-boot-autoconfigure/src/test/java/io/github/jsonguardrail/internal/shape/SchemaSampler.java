package io.github.jsonguardrail.internal.shape;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonReferenceSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;

/**
 * Makes random JSON that a schema allows, as a model with constrained decoding would.
 */
record SchemaSampler(Map<String, JsonSchemaElement> definitions, Random random) {

	private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

	JsonNode sample(JsonSchemaElement schema, int depth) {
		if (schema instanceof JsonObjectSchema object) {
			ObjectNode node = NODES.objectNode();
			object.properties().forEach((name, property) -> {
				if (object.required().contains(name) || this.random.nextBoolean()) {
					node.set(name, sample(property, depth + 1));
				}
			});
			return node;
		}
		if (schema instanceof JsonArraySchema array) {
			ArrayNode node = NODES.arrayNode();
			IntStream.range(0, (depth > 6) ? 0 : this.random.nextInt(3))
				.forEach((i) -> node.add(sample(array.items(), depth + 1)));
			return node;
		}
		if (schema instanceof JsonAnyOfSchema anyOf) {
			return sample(pick(anyOf.anyOf()), depth);
		}
		if (schema instanceof JsonReferenceSchema reference) {
			return sample(this.definitions.get(reference.reference()), depth);
		}
		return (schema instanceof JsonEnumSchema constants) ? NODES.textNode(pick(constants.enumValues()))
				: scalar(schema);
	}

	private JsonNode scalar(JsonSchemaElement schema) {
		return switch (schema.getClass().getSimpleName()) {
			case "JsonStringSchema" -> NODES.textNode(pick(List.of("", "a", "12", "\"}\n", "✓")));
			case "JsonIntegerSchema" -> NODES.numberNode(this.random.nextInt());
			case "JsonNumberSchema" -> this.random.nextBoolean() ? NODES.numberNode(this.random.nextInt())
					: NODES.numberNode(this.random.nextGaussian() * 1e9);
			case "JsonBooleanSchema" -> NODES.booleanNode(this.random.nextBoolean());
			case "JsonNullSchema" -> NODES.nullNode();
			default -> throw new IllegalArgumentException("Unexpected " + schema);
		};
	}

	private <T> T pick(List<T> options) {
		return options.get(this.random.nextInt(options.size()));
	}

}
