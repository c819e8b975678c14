package io.github.jsonguardrail.internal.shape.schema;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonBooleanSchema;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonNullSchema;
import dev.langchain4j.model.chat.request.json.JsonNumberSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonReferenceSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;

/**
 * Writes LangChain4j's schema elements as a JSON Schema.
 */
public final class SchemaElements {

	private static final Map<Class<?>, String> TYPES = Map.of(JsonObjectSchema.class, "object", JsonArraySchema.class,
			"array", JsonStringSchema.class, "string", JsonEnumSchema.class, "string", JsonIntegerSchema.class,
			"integer", JsonNumberSchema.class, "number", JsonBooleanSchema.class, "boolean", JsonNullSchema.class,
			"null");

	/** Any object may hold definitions, but a reference looks for them at the root. */
	private final ObjectNode definitions = JsonNodeFactory.instance.objectNode();

	private final boolean optionalIsNullable;

	private int elements;

	private SchemaElements(boolean optionalIsNullable) {
		this.optionalIsNullable = optionalIsNullable;
	}

	public static JsonNode toJson(JsonSchemaElement root, boolean optionalIsNullable) {
		SchemaElements writer = new SchemaElements(optionalIsNullable);
		JsonNode schema = writer.write(root, 0);
		if (!writer.definitions.isEmpty() && schema instanceof ObjectNode object) {
			object.set("$defs", writer.definitions);
		}
		return schema;
	}

	private JsonNode write(JsonSchemaElement element, int depth) {
		if (depth > SchemaText.MAX_DEPTH || ++this.elements > SchemaText.MAX_VALUES) {
			throw InvalidSchemaException.at("",
					"it has more than %d levels or %d elements".formatted(SchemaText.MAX_DEPTH, SchemaText.MAX_VALUES));
		}
		if (element instanceof JsonRawSchema raw) {
			return (depth == 0) ? SchemaText.parse(raw.schema()) : embed(SchemaText.parse(raw.schema()));
		}
		ObjectNode schema = JsonNodeFactory.instance.objectNode();
		if (TYPES.containsKey(element.getClass())) {
			schema.put("type", TYPES.get(element.getClass()));
		}
		if (element.description() != null) {
			schema.put("description", element.description());
		}
		if (element instanceof JsonObjectSchema object) {
			writeMembers(object, schema, depth + 1);
		}
		else if (element instanceof JsonArraySchema array && array.items() != null) {
			schema.set("items", write(array.items(), depth + 1));
		}
		else if (element instanceof JsonEnumSchema enumeration) {
			enumeration.enumValues().forEach(schema.putArray("enum")::add);
		}
		else if (element instanceof JsonAnyOfSchema union) {
			union.anyOf().forEach((branch) -> schema.withArrayProperty("anyOf").add(write(branch, depth + 1)));
		}
		else if (element instanceof JsonReferenceSchema reference && reference.reference() != null) {
			schema.put("$ref", "#" + References.encode(Subschema.append("/$defs", reference.reference())));
		}
		return schema;
	}

	private void writeMembers(JsonObjectSchema object, ObjectNode schema, int depth) {
		Set<String> required = new LinkedHashSet<>(object.required());
		object.properties().forEach((name, element) -> {
			JsonNode property = write(element, depth);
			if (this.optionalIsNullable && !required.contains(name) && property instanceof ObjectNode optional) {
				optional.put("nullable", true);
			}
			schema.withObjectProperty("properties").set(name, property);
		});
		required.forEach(schema.putArray("required")::add);
		if (object.additionalProperties() != null) {
			schema.put("additionalProperties", object.additionalProperties());
		}
		object.definitions().forEach((name, element) -> this.definitions.set(name, write(element, depth)));
	}

	/** A raw schema inside another may refer to its own definitions or to the root's. */
	private JsonNode embed(JsonNode raw) {
		if (raw instanceof ObjectNode object && (raw.has("$defs") || raw.has("definitions")) && !raw.has("$id")) {
			object.put("$id", "element-" + this.elements);
		}
		return raw;
	}

}
