package io.github.jsonguardrail.internal.shape.schema;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * The keywords that bear on what is valid, by the form of their value. The validator
 * passes over a keyword whose value has another form, so such a schema is reported as an
 * error when it is read.
 */
public enum KeywordForm {

	SCHEMA("a schema, which is an object, true or false", KeywordForm::isSchema, "additionalProperties",
			"unevaluatedProperties", "propertyNames", "additionalItems", "unevaluatedItems", "contains", "not", "if",
			"then", "else"),

	SCHEMA_LIST("an array of at least one schema", (value) -> value.isArray() && !value.isEmpty(), "allOf", "anyOf",
			"oneOf"),

	SCHEMA_TUPLE("an array of schemas", JsonNode::isArray, "prefixItems"),

	SCHEMA_OR_TUPLE("a schema, or an array of schemas", (value) -> isSchema(value) || value.isArray(), "items"),

	SCHEMA_MAP("an object with a schema under each key", JsonNode::isObject, "properties", "patternProperties",
			"dependentSchemas", "$defs", "definitions"),

	SCHEMA_OR_NAMES_MAP("an object with a schema or an array of names under each key",
			(value) -> value.isObject() && value.valueStream().allMatch((each) -> isSchema(each) || isNames(each)),
			"dependencies"),

	NAMES("an array of property names", KeywordForm::isNames, "required"),

	NAMES_MAP("an object with an array of names under each key",
			(value) -> value.isObject() && value.valueStream().allMatch(KeywordForm::isNames), "dependentRequired"),

	TYPES("one of object, array, string, integer, number, boolean and null, or an array of them",
			(value) -> isType(value)
					|| (value.isArray() && !value.isEmpty() && value.valueStream().allMatch(KeywordForm::isType)),
			"type"),

	LEAST_COUNT("a whole number from 0 to " + Integer.MAX_VALUE, (value) -> isCount(value) && value.canConvertToInt(),
			"minLength", "minItems", "minContains", "minProperties"),

	GREATEST_COUNT("a whole number that is not negative", KeywordForm::isCount, "maxLength", "maxItems", "maxContains",
			"maxProperties"),

	NUMBER("a number", JsonNode::isNumber, "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),

	FACTOR("a number greater than 0", (value) -> value.isNumber() && value.decimalValue().signum() > 0, "multipleOf"),

	FLAG("true or false", JsonNode::isBoolean, "uniqueItems", "nullable", Subschema.VERBATIM),

	TEXT("a string", JsonNode::isTextual, "pattern", "format", "$ref", "$dynamicRef", "$id", "$anchor",
			"$dynamicAnchor"),

	VALUES("an array of values", JsonNode::isArray, "enum"),

	VALUE("a value", (value) -> true, "const");

	private static final Map<String, KeywordForm> BY_KEYWORD = Arrays.stream(values())
		.flatMap((form) -> form.keywords.stream().map((keyword) -> Map.entry(keyword, form)))
		.collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

	private final String description;

	@SuppressWarnings("ImmutableEnumChecker") // No predicate has state.
	private final Predicate<JsonNode> test;

	@SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
	private final List<String> keywords;

	KeywordForm(String description, Predicate<JsonNode> test, String... keywords) {
		this.description = description;
		this.test = test;
		this.keywords = List.of(keywords);
	}

	/** Returns a keyword's form, or null for an annotation or an unknown keyword. */
	public static @Nullable KeywordForm of(String keyword) {
		return BY_KEYWORD.get(keyword);
	}

	void require(JsonNode value, String pointer) {
		if (!this.test.test(value)) {
			throw InvalidSchemaException.at(pointer,
					"expected " + this.description + ", got " + SchemaWording.found(value));
		}
	}

	boolean holdsSchemas() {
		return this == SCHEMA || this == SCHEMA_LIST || this == SCHEMA_TUPLE || this == SCHEMA_OR_TUPLE
				|| holdsSchemasByName();
	}

	boolean holdsSchemasByName() {
		return this == SCHEMA_MAP || this == SCHEMA_OR_NAMES_MAP;
	}

	private static boolean isSchema(JsonNode value) {
		return value.isObject() || value.isBoolean();
	}

	private static boolean isNames(JsonNode value) {
		return value.isArray() && value.valueStream().allMatch(JsonNode::isTextual);
	}

	private static boolean isType(JsonNode value) {
		return value.isTextual() && SchemaWording.TYPES.containsKey(value.textValue());
	}

	private static boolean isCount(JsonNode value) {
		return value.canConvertToExactIntegral() && value.decimalValue().signum() >= 0;
	}

}
