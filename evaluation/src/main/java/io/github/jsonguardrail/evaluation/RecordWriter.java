package io.github.jsonguardrail.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

import javax.lang.model.SourceVersion;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;

/**
 * Writes the records that a user of LangChain4j would declare for a JSON Schema, since an
 * AI service takes the format of its answer only from a class. LangChain4j reads no
 * constraints, so those go into each property's description.
 */
final class RecordWriter {

	private static final List<String> CONSTRAINTS = List.of("minimum", "maximum", "minLength", "maxLength", "minItems",
			"maxItems", "pattern");

	private final List<String> declarations = new ArrayList<>();

	private RecordWriter() {
	}

	/**
	 * Returns the source of an interface {@code Service}, whose method {@code answer}
	 * takes a prompt and returns the schema's record.
	 */
	static String service(JsonNode schema) {
		RecordWriter writer = new RecordWriter();
		String answer = writer.type(schema);
		return """
				import com.fasterxml.jackson.annotation.JsonProperty;
				import dev.langchain4j.model.output.structured.Description;
				import dev.langchain4j.service.*;

				public interface Service {
					@UserMessage("{{prompt}}") %s answer(@V("prompt") String prompt);
					%s
				}
				""".formatted(answer, String.join("\n", writer.declarations));
	}

	private String type(JsonNode schema) {
		if (isJavaEnum(schema)) {
			return declare("enum", "{ " + String.join(", ", texts(schema.path("enum"))) + " }");
		}
		return switch (types(schema).stream().filter((type) -> !type.equals("null")).findFirst().orElseThrow()) {
			case "object" -> declare("record",
					schema.path("properties")
						.propertyStream()
						.map((property) -> component(property, texts(schema.path("required"))))
						.collect(Collectors.joining(", ", "(", ") { }")));
			case "array" -> "java.util.List<" + type(schema.path("items")) + ">";
			case "integer" -> "Long";
			case "number" -> "Double";
			case "boolean" -> "Boolean";
			default -> "String";
		};
	}

	private String declare(String keyword, String body) {
		String name = "Answer" + this.declarations.size();
		this.declarations.add(keyword + " " + name + " " + body);
		return name;
	}

	private String component(Map.Entry<String, JsonNode> property, List<String> required) {
		String name = property.getKey();
		JsonNode schema = property.getValue();
		if (!isJavaName(name)) {
			throw new IllegalArgumentException("LangChain4j needs a Java name for each property, and '" + name
					+ "' is none. Rename it, or leave out LangChain4j's rows.");
		}
		boolean nullable = types(schema).contains("null");
		String notes = notes(schema, nullable);
		// LangChain4j's strict schema allows null only where a property is not required.
		return "@JsonProperty(required = " + (required.contains(name) && !nullable) + ") "
				+ (notes.isEmpty() ? "" : "@Description(" + TextNode.valueOf(notes) + ") ") + type(schema) + " " + name;
	}

	private static String notes(JsonNode schema, boolean nullable) {
		List<String> notes = new ArrayList<>();
		if (schema.has("description")) {
			notes.add(schema.path("description").asText());
		}
		if (schema.has("enum") && !isJavaEnum(schema)) {
			notes.add("one of " + schema.path("enum"));
		}
		CONSTRAINTS.stream()
			.filter(schema::has)
			.forEach((keyword) -> notes.add(keyword + " " + schema.path(keyword).asText()));
		if (nullable) {
			notes.add(Answers.NONE);
		}
		return String.join("; ", notes);
	}

	private static boolean isJavaEnum(JsonNode schema) {
		return schema.has("enum") && texts(schema.path("enum")).stream().allMatch(RecordWriter::isJavaName);
	}

	private static boolean isJavaName(String name) {
		return SourceVersion.isIdentifier(name) && !SourceVersion.isKeyword(name);
	}

	private static List<String> types(JsonNode schema) {
		JsonNode type = schema.path("type");
		return type.isArray() ? texts(type) : List.of(type.asText());
	}

	private static List<String> texts(JsonNode array) {
		return array.valueStream().filter((value) -> !value.isNull()).map(JsonNode::asText).toList();
	}

}
