package io.github.jsonguardrail.internal.shape;

import java.util.Collection;
import java.util.List;

import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;

/**
 * How large a response schema is, in the measures that OpenAI limits.
 *
 * @param levels how deeply objects and arrays nest, where the root is the first level
 * @param properties the properties of all objects
 * @param enumValues the values of all enums
 * @param characters the length of all property names, definition names and enum values
 * @param longEnumCharacters the length of the values of the longest enum, among those
 * that have more than 250 values
 */
public record SchemaSize(int levels, int properties, int enumValues, int characters, int longEnumCharacters) {

	/** The size of a schema with no object, array or enum. */
	public static final SchemaSize ZERO = new SchemaSize(0, 0, 0, 0, 0);

	private static final int LONG_ENUM = 250;

	static SchemaSize of(JsonSchemaElement element) {
		if (element instanceof JsonObjectSchema object) {
			int names = length(object.properties().keySet()) + length(object.definitions().keySet());
			return sum(object.properties().values()).plus(sum(object.definitions().values()))
				.plus(new SchemaSize(0, object.properties().size(), 0, names, 0))
				.nested();
		}
		if (element instanceof JsonEnumSchema enumeration) {
			List<String> values = enumeration.enumValues();
			return new SchemaSize(0, 0, values.size(), length(values),
					(values.size() > LONG_ENUM) ? length(values) : 0);
		}
		if (element instanceof JsonArraySchema array) {
			return of(array.items()).nested();
		}
		return (element instanceof JsonAnyOfSchema anyOf) ? sum(anyOf.anyOf()) : ZERO;
	}

	/** Returns whether no measure is greater than that of a limit. */
	public boolean isWithin(SchemaSize limit) {
		return this.levels <= limit.levels && this.properties <= limit.properties && this.enumValues <= limit.enumValues
				&& this.characters <= limit.characters && this.longEnumCharacters <= limit.longEnumCharacters;
	}

	private static SchemaSize sum(Collection<JsonSchemaElement> siblings) {
		return siblings.stream().map(SchemaSize::of).reduce(ZERO, SchemaSize::plus);
	}

	private static int length(Collection<String> texts) {
		return texts.stream().mapToInt(String::length).sum();
	}

	private SchemaSize plus(SchemaSize sibling) {
		return new SchemaSize(Math.max(this.levels, sibling.levels), this.properties + sibling.properties,
				this.enumValues + sibling.enumValues, this.characters + sibling.characters,
				Math.max(this.longEnumCharacters, sibling.longEnumCharacters));
	}

	private SchemaSize nested() {
		return new SchemaSize(this.levels + 1, this.properties, this.enumValues, this.characters,
				this.longEnumCharacters);
	}

}
