package io.github.jsonguardrail.internal.guard.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.schema.MergedSchema;
import io.github.jsonguardrail.internal.shape.schema.Subschema;
import io.github.jsonguardrail.internal.shape.schema.Wording;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Words the failures of an answer as problems, with the kinds and sentences that a Java
 * type's would have.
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
	static List<Problem> of(List<Failure> failures, AnswerNode root) {
		SchemaProblems problems = new SchemaProblems();

		for (Failure failure : failures) {
			if (!problems.found.isFull() && !problems.mayBeConsequence(failure)) {
				problems.add(failure);
			}
		}
		if (!problems.found.hasProblems()) {
			failures.stream().limit(Findings.LIMIT).forEach(problems::add);
		}
		if (!problems.found.hasProblems()) {
			problems.add(root.path(), Kind.CONSTRAINT, "this value does not follow the schema");
		}
		return problems.found.problems();
	}

	/**
	 * The validator forgets which properties a failed subschema declares, and then
	 * reports those as unknown too. A model that was told so would remove them.
	 */
	private boolean mayBeConsequence(Failure failure) {
		Subschema object = failure.schema().parent();
		if (object == null || !failure.isForbidden()) {
			return false;
		}
		return object.has("patternProperties")
				|| (failure.schema().equals(object.child("unevaluatedProperties")) && this.declared
					.computeIfAbsent(object, (absent) -> MergedSchema.propertiesOf(object.selfAndDescribers()).keySet())
					.contains(failure.value().path().key()));
	}

	private void add(Failure failure) {
		JsonPath path = failure.value().path();
		JsonNode value = failure.value().json();
		Subschema schema = failure.schema();
		if (failure.ofKey()) {
			add(path, Kind.UNKNOWN_PROPERTY,
					"this key is not allowed" + (failure.isForbidden() ? "" : "; " + unmet(failure)));
		}
		else if (failure.isMismatch()) {
			Kind kind = (failure.listsConstants() || schema.constants() != null) ? Kind.UNKNOWN_CONSTANT
					: Kind.WRONG_TYPE;
			add(path, value.isNull() ? Kind.NULL_VALUE : kind, unmet(failure)
					+ (isOptionalNull(failure) ? "; where there is no value, leave the property out" : ""));
		}
		else if (failure.isForbidden()) {
			add(path, (path.key() != null) ? Kind.UNKNOWN_PROPERTY : Kind.CONSTRAINT, (path.key() != null)
					? "this property is not allowed" + allowedInstead(schema, path.key()) : "no value is allowed here");
		}
		else if (failure.keyword().equals("required")) {
			addMissing(failure, schema.get("required"), "");
		}
		else if (failure.keyword().equals("dependentRequired") || failure.keyword().equals("dependencies")) {
			schema.get(failure.keyword())
				.propertyStream()
				.filter((rule) -> value.has(rule.getKey()) && rule.getValue().isArray())
				.forEach((rule) -> addMissing(failure, rule.getValue(),
						", and goes with " + JsonText.quote(rule.getKey())));
		}
		else {
			add(path, failure.keyword().equals("format") ? Kind.WRONG_TYPE : Kind.CONSTRAINT, unmet(failure));
		}
	}

	private void addMissing(Failure failure, JsonNode names, String remark) {
		for (JsonNode name : names) {
			if (!this.found.isFull() && !failure.value().json().has(name.textValue())) {
				Subschema property = failure.schema().children("properties").get(name.textValue());
				String expected = (property != null) ? Wording.expected(property.selfAndDescribers()) : "";
				add(failure.value().path().key(name.textValue()), Kind.MISSING_PROPERTY,
						"this property is missing" + remark + (expected.isEmpty() ? "" : "; expected " + expected));
			}
		}
	}

	private void add(JsonPath path, Kind kind, String sentence) {
		this.found.add(path, kind, Excerpts.shorten(sentence, MAX_SENTENCE_LENGTH));
	}

	private static String unmet(Failure failure) {
		JsonNode value = failure.value().json();
		if (failure.isMismatch()) {
			return "expected " + Wording.expected(failure.schemas()) + ", got " + Wording.found(value)
					+ Wording.letterCase(value, failure.schemas());
		}
		if (failure.keyword().equals("oneOf")) {
			return "this value fits more than one of the allowed forms, and must fit exactly one of "
					+ failure.schema().get("oneOf");
		}
		String requirement = Wording.requirement(failure.schema(), failure.keyword());
		return switch (failure.keyword()) {
			case "minLength", "maxLength" ->
				"must have " + requirement + ", got " + value.asText().codePoints().count();
			case "minItems", "maxItems", "minProperties", "maxProperties" ->
				"must have " + requirement + ", got " + value.size();
			case "uniqueItems", "contains", "minContains", "maxContains" -> "must have " + requirement;
			case "format" -> "expected " + requirement + ", got " + Wording.found(value);
			default -> "must be " + requirement + ", got " + Wording.found(value);
		};
	}

	private static boolean isOptionalNull(Failure failure) {
		Subschema object = failure.schema().parent();
		String key = failure.value().path().key();
		return failure.value().isNull() && key != null && object != null
				&& failure.schema().equals(object.children("properties").get(key))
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
