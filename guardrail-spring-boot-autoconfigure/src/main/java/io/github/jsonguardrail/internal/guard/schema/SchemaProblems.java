package io.github.jsonguardrail.internal.guard.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.LetterCase;
import io.github.jsonguardrail.internal.shape.schema.MergedSchema;
import io.github.jsonguardrail.internal.shape.schema.SchemaWording;
import io.github.jsonguardrail.internal.shape.schema.Subschema;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Puts the keywords that an answer does not meet into words, as problems of the same
 * kinds and sentences as a Java type gives.
 */
final class SchemaProblems {

	private static final int MAX_SENTENCE_LENGTH = 1000;

	private final Findings found = new Findings();

	private final Map<Subschema, Set<String>> declared = new HashMap<>();

	private SchemaProblems() {
	}

	/**
	 * Returns the problems of a value that is not valid, of which there is at least one.
	 */
	static List<Problem> of(List<UnmetKeyword> unmetKeywords, AnswerNode root) {
		SchemaProblems problems = new SchemaProblems();

		for (UnmetKeyword unmet : unmetKeywords) {
			if (!problems.found.isFull() && !problems.mayBeConsequence(unmet)) {
				problems.add(unmet);
			}
		}
		if (!problems.found.hasProblems()) {
			unmetKeywords.stream().limit(Findings.LIMIT).forEach(problems::add);
		}
		if (!problems.found.hasProblems()) {
			problems.add(root.path(), Kind.CONSTRAINT, "this value does not follow the schema");
		}
		return problems.found.problems();
	}

	/**
	 * Returns whether a property may count as unknown only because of another problem.
	 * Where a subschema is not met, the validator forgets the properties that it
	 * declares. A model that was told that they are unknown would remove them.
	 */
	private boolean mayBeConsequence(UnmetKeyword unmet) {
		Subschema object = unmet.schema().parent();
		if (object == null || !unmet.isForbidden()) {
			return false;
		}
		return object.has("patternProperties")
				|| (unmet.schema().equals(object.child("unevaluatedProperties")) && this.declared
					.computeIfAbsent(object, (absent) -> MergedSchema.propertiesOf(object.selfAndDescribers()).keySet())
					.contains(unmet.value().path().key()));
	}

	private void add(UnmetKeyword unmet) {
		JsonPath path = unmet.value().path();
		JsonNode value = unmet.value().json();
		Subschema schema = unmet.schema();
		if (unmet.ofKey()) {
			add(path, Kind.UNKNOWN_PROPERTY,
					"this key is not allowed" + (unmet.isForbidden() ? "" : "; " + describe(unmet)));
		}
		else if (unmet.isMismatch()) {
			Kind kind = (unmet.listsConstants() || schema.constants() != null) ? Kind.UNKNOWN_CONSTANT
					: Kind.WRONG_TYPE;
			add(path, value.isNull() ? Kind.NULL_VALUE : kind, describe(unmet)
					+ (isOptionalNull(unmet) ? "; where there is no value, leave the property out" : ""));
		}
		else if (unmet.isForbidden()) {
			add(path, (path.key() != null) ? Kind.UNKNOWN_PROPERTY : Kind.CONSTRAINT, (path.key() != null)
					? "this property is not allowed" + allowedInstead(schema, path.key()) : "no value is allowed here");
		}
		else if (unmet.keyword().equals("required")) {
			addMissing(unmet, schema.get("required"), "");
		}
		else if (unmet.keyword().equals("dependentRequired") || unmet.keyword().equals("dependencies")) {
			schema.get(unmet.keyword())
				.propertyStream()
				.filter((rule) -> value.has(rule.getKey()) && rule.getValue().isArray())
				.forEach((rule) -> addMissing(unmet, rule.getValue(),
						", and goes with " + JsonText.quote(rule.getKey())));
		}
		else {
			add(path, unmet.keyword().equals("format") ? Kind.WRONG_TYPE : Kind.CONSTRAINT, describe(unmet));
		}
	}

	private void addMissing(UnmetKeyword unmet, JsonNode names, String remark) {
		for (JsonNode name : names) {
			if (!this.found.isFull() && !unmet.value().json().has(name.textValue())) {
				Subschema property = unmet.schema().children("properties").get(name.textValue());
				String expected = (property != null) ? SchemaWording.expected(property.selfAndDescribers()) : "";
				add(unmet.value().path().key(name.textValue()), Kind.MISSING_PROPERTY,
						"this property is missing" + remark + (expected.isEmpty() ? "" : "; expected " + expected));
			}
		}
	}

	private void add(JsonPath path, Kind kind, String sentence) {
		this.found.add(path, kind, Excerpts.shorten(sentence, MAX_SENTENCE_LENGTH));
	}

	private static String describe(UnmetKeyword unmet) {
		JsonNode value = unmet.value().json();
		if (unmet.isMismatch()) {
			return "expected " + SchemaWording.expected(unmet.schemas()) + ", got " + SchemaWording.found(value)
					+ letterCaseAdvice(value, unmet.schemas());
		}
		if (unmet.keyword().equals("oneOf")) {
			return "this value fits more than one of the allowed forms, and must fit exactly one of "
					+ unmet.schema().get("oneOf");
		}
		String requirement = SchemaWording.requirement(unmet.schema(), unmet.keyword());
		return switch (unmet.keyword()) {
			case "minLength", "maxLength" ->
				"must have " + requirement + ", got " + value.asText().codePoints().count();
			case "minItems", "maxItems", "minProperties", "maxProperties" ->
				"must have " + requirement + ", got " + value.size();
			case "uniqueItems", "contains", "minContains", "maxContains" -> "must have " + requirement;
			case "format" -> "expected " + requirement + ", got " + SchemaWording.found(value);
			default -> "must be " + requirement + ", got " + SchemaWording.found(value);
		};
	}

	private static String letterCaseAdvice(JsonNode value, List<Subschema> alternatives) {
		Stream<String> constants = alternatives.stream()
			.map(Subschema::constants)
			.filter(Objects::nonNull)
			.flatMap(List::stream)
			.filter(JsonNode::isTextual)
			.map(JsonNode::textValue);
		return value.isTextual() ? LetterCase.advice(value.textValue(), constants) : "";
	}

	private static boolean isOptionalNull(UnmetKeyword unmet) {
		Subschema object = unmet.schema().parent();
		String key = unmet.value().path().key();
		return unmet.value().isNull() && key != null && object != null
				&& unmet.schema().equals(object.children("properties").get(key))
				&& object.get("required").valueStream().noneMatch((name) -> key.equals(name.textValue()));
	}

	private static String allowedInstead(Subschema forbidding, String key) {
		Subschema object = forbidding.parent();
		if (object == null) {
			return "";
		}
		Set<Subschema> parts = forbidding.equals(object.child("additionalProperties")) ? Set.of(object)
				: object.selfAndDescribers();
		Set<String> names = MergedSchema.propertiesOf(parts).keySet();
		Stream<String> patterns = parts.stream()
			.flatMap((part) -> part.children("patternProperties").keySet().stream());
		String allowed = Stream
			.concat(names.stream().map(JsonText::quote), patterns.map((pattern) -> "any that matches " + pattern))
			.collect(Collectors.joining(", "));
		if (names.contains(key)) {
			return " here";
		}
		return allowed.isEmpty() ? "; there are no properties" : "; the properties are " + allowed;
	}

}
