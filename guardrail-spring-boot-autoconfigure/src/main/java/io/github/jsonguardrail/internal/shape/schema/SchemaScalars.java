package io.github.jsonguardrail.internal.shape.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.internal.shape.PlainBinder;
import io.github.jsonguardrail.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Makes the shape of a string, a number or a boolean from its schema.
 */
final class SchemaScalars {

	private static final Map<String, Shape.Scalar.JsonType> TYPES = Map.of("string", Shape.Scalar.JsonType.STRING,
			"integer", Shape.Scalar.JsonType.INTEGER, "number", Shape.Scalar.JsonType.NUMBER, "boolean",
			Shape.Scalar.JsonType.BOOLEAN);

	private SchemaScalars() {
	}

	/** Returns any value of a type, or null where that is no type of scalar. */
	static Shape.@Nullable Scalar ofType(String type, String format) {
		if (type.equals("string") && (format.equals("date") || format.equals("date-time"))) {
			return new Shape.Scalar(Shape.Scalar.JsonType.STRING, "", List.of(), List.of(), Shape.Scalar.Meaning.DATE,
					PlainBinder.INSTANCE);
		}
		return TYPES.containsKey(type) ? Shape.Scalar.of(TYPES.get(type)) : null;
	}

	/**
	 * Returns one of the constants that some alternatives list, or null where one lists
	 * none, or the constants are not scalars of one type.
	 */
	static Shape.@Nullable Scalar ofConstants(List<MergedSchema> alternatives, List<String> descriptions) {
		List<JsonNode> constants = new ArrayList<>();
		for (MergedSchema alternative : alternatives) {
			List<JsonNode> listed = alternative.constants();
			if (listed == null) {
				return null;
			}
			constants.addAll(listed);
		}
		Shape.Scalar.JsonType type = commonType(constants);
		return (type != null) ? new Shape.Scalar(type, "", constants.stream().map(JsonNode::asText).distinct().toList(),
				descriptions, Shape.Scalar.Meaning.OTHER, PlainBinder.INSTANCE) : null;
	}

	/**
	 * Returns what the branches of a union say of their constants, as in
	 * {@code "NO": Norway}.
	 */
	static List<String> descriptionsOf(List<Subschema> branches) {
		List<String> descriptions = new ArrayList<>();
		for (Subschema branch : branches) {
			String text = branch.get("description").asText(branch.get("title").asText(""));
			if (branch.constants() != null && !text.isEmpty()) {
				descriptions.add(SchemaWording.expected(List.of(branch)) + ": " + text);
			}
		}
		return descriptions;
	}

	private static Shape.Scalar.@Nullable JsonType commonType(List<JsonNode> constants) {
		if (constants.isEmpty()) {
			return null;
		}
		if (constants.stream().allMatch(JsonNode::isNumber)) {
			return constants.stream().allMatch(JsonNode::isIntegralNumber) ? Shape.Scalar.JsonType.INTEGER
					: Shape.Scalar.JsonType.NUMBER;
		}
		if (constants.stream().allMatch(JsonNode::isTextual)) {
			return Shape.Scalar.JsonType.STRING;
		}
		return constants.stream().allMatch(JsonNode::isBoolean) ? Shape.Scalar.JsonType.BOOLEAN : null;
	}

}
