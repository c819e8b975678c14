package io.github.jsonguardrail.internal.shape.schema;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Puts keywords and values into words, for the format that a model is shown and for the
 * problems that it is told of.
 */
public final class SchemaWording {

	static final Map<String, String> TYPES = Map.of("object", "an object", "array", "an array", "string", "a string",
			"integer", "an integer", "number", "a number", "boolean", "true or false", "null", "null");

	/** Each %s stands for the keyword's value. */
	private static final Map<String, String> REQUIREMENTS = Map.ofEntries(Map.entry("minimum", "at least %s"),
			Map.entry("maximum", "at most %s"), Map.entry("exclusiveMinimum", "greater than %s"),
			Map.entry("exclusiveMaximum", "less than %s"), Map.entry("multipleOf", "a multiple of %s"),
			Map.entry("minLength", "length at least %s"), Map.entry("maxLength", "length at most %s"),
			Map.entry("pattern", "text that matches %s"), Map.entry("format", "in the format %s"),
			Map.entry("minItems", "size at least %s"), Map.entry("maxItems", "size at most %s"),
			Map.entry("minProperties", "size at least %s"), Map.entry("maxProperties", "size at most %s"),
			Map.entry("uniqueItems", "no two equal elements"));

	private SchemaWording() {
	}

	/** Returns whether a keyword has words of its own, with no JSON Schema in them. */
	static boolean hasPlainWords(String keyword) {
		return REQUIREMENTS.containsKey(keyword);
	}

	/** Says what a keyword demands, as in "at least 1". */
	public static String requirement(Subschema schema, String keyword) {
		JsonNode value = schema.get(keyword);
		StringFormat format = keyword.equals("format") ? StringFormat.named(value.textValue()) : null;
		if (format != null) {
			return format.description();
		}
		String words = REQUIREMENTS.get(keyword);
		if (words != null) {
			return words.replace("%s", value.asText());
		}
		return switch (keyword) {
			case "contains" -> "an element that follows " + value;
			case "minContains" -> "at least " + value + " elements that follow " + schema.get("contains");
			case "maxContains" -> "at most " + value + " elements that follow " + schema.get("contains");
			case "not" -> "a value that does not follow " + value;
			default -> "a value that follows {" + JsonText.quote(keyword) + ":" + value + "}";
		};
	}

	/** Names the constants or types that any of some schemas allows, or returns "". */
	public static String expected(Collection<Subschema> alternatives) {
		Set<String> words = new LinkedHashSet<>();
		for (Subschema schema : alternatives) {
			List<JsonNode> constants = schema.constants();
			if (constants != null) {
				constants.forEach((constant) -> words.add(constant.toString()));
				words.add(constants.isEmpty() ? "no value" : "");
			}
			else {
				schema.types().forEach((type) -> words.add(TYPES.get(type)));
			}
			words.add(schema.isMarkedNullable() ? "null" : "");
		}
		words.remove("");
		return String.join(" or ", words);
	}

	/** Names a value briefly. */
	public static String found(JsonNode value) {
		if (value.isContainerNode()) {
			return value.isObject() ? "an object" : "an array";
		}
		return value.isTextual() ? Excerpts.quote(value.textValue()) : Excerpts.shorten(value.asText(), 40);
	}

}
