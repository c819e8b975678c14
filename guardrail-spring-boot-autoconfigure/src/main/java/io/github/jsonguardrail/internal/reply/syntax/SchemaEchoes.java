package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;

import io.github.jsonguardrail.internal.json.JsonSlice;

/**
 * Recognizes a JSON Schema, which names the type's keys without being an answer.
 */
public final class SchemaEchoes {

	private static final Set<String> KEYWORDS = Set.of("$schema", "$id", "$ref", "$defs", "definitions", "type",
			"title", "description", "properties", "required", "additionalProperties", "items", "enum", "const", "anyOf",
			"oneOf", "allOf", "format", "pattern", "default", "examples", "nullable", "minimum", "maximum", "minLength",
			"maxLength", "minItems", "maxItems", "uniqueItems", "propertyOrdering");

	private SchemaEchoes() {
	}

	/**
	 * Returns whether the members are those of the schema of an object or an array. A
	 * schema that is filled in, such as {@code {"properties": {"name": "Oslo"}}}, is a
	 * try at the answer and does not count.
	 */
	public static boolean isSchema(List<Map.Entry<String, JsonSlice>> members) {
		return members.stream().allMatch((member) -> KEYWORDS.contains(member.getKey()))
				&& members.stream().anyMatch((member) -> switch (member.getKey()) {
					case "properties" -> describesAll(JsonSlice.membersOf(member.getValue().json()));
					case "items" -> members.stream().anyMatch(SchemaEchoes::declaresArray) && describes(member);
					default -> false;
				});
	}

	static boolean mayBeSchema(String firstKey, String text, Block block) {
		if (!KEYWORDS.contains(firstKey)) {
			return false;
		}
		String source = text.substring(block.start(), block.end());
		return source.contains("properties") || source.contains("array");
	}

	private static boolean declaresArray(Map.Entry<String, JsonSlice> member) {
		return member.getKey().equals("type") && member.getValue().json().equals("\"array\"");
	}

	private static boolean describesAll(List<Map.Entry<String, JsonSlice>> properties) {
		return !properties.isEmpty() && properties.stream().allMatch(SchemaEchoes::describes);
	}

	private static boolean describes(Map.Entry<String, JsonSlice> member) {
		List<Map.Entry<String, JsonSlice>> description = JsonSlice.membersOf(member.getValue().json());
		return !description.isEmpty() && description.stream().allMatch((inner) -> KEYWORDS.contains(inner.getKey()));
	}

}
