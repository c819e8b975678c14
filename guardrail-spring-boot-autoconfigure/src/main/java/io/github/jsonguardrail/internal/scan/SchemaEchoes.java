package io.github.jsonguardrail.internal.scan;

import java.util.List;
import java.util.Set;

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
	 * Returns whether an object describes an object or an array. One that has values
	 * where the descriptions belong does not: it is a try at the answer.
	 */
	public static boolean isSchema(List<Member> members) {
		return members.stream().allMatch((member) -> KEYWORDS.contains(member.key()))
				&& members.stream().anyMatch((member) -> switch (member.key()) {
					case "properties" -> describesAll(Member.allOf(member.json()));
					case "items" -> members.contains(new Member("type", "\"array\"")) && describes(member);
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

	private static boolean describesAll(List<Member> properties) {
		return !properties.isEmpty() && properties.stream().allMatch(SchemaEchoes::describes);
	}

	private static boolean describes(Member member) {
		List<Member> description = Member.allOf(member.json());
		return !description.isEmpty() && description.stream().allMatch((inner) -> KEYWORDS.contains(inner.key()));
	}

}
