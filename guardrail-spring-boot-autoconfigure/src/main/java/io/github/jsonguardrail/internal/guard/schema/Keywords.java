package io.github.jsonguardrail.internal.guard.schema;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.harrel.jsonschema.Draft2020EvaluatorFactory;
import dev.harrel.jsonschema.Draft7EvaluatorFactory;
import dev.harrel.jsonschema.EvaluationContext;
import dev.harrel.jsonschema.Evaluator;
import dev.harrel.jsonschema.EvaluatorFactory;
import dev.harrel.jsonschema.SchemaParsingContext;
import dev.harrel.jsonschema.providers.JacksonNode;
import io.github.jsonguardrail.internal.json.JsonEquality;
import io.github.jsonguardrail.internal.shape.schema.KeywordForm;
import io.github.jsonguardrail.internal.shape.schema.References;
import io.github.jsonguardrail.internal.shape.schema.SchemaDocument;
import io.github.jsonguardrail.internal.shape.schema.StringFormat;
import io.github.jsonguardrail.internal.shape.schema.Subschema;
import org.jspecify.annotations.Nullable;

/**
 * Gives the validator the evaluator of each keyword in a document. Most are its own.
 * Those that are written here run a pattern within the budget, assert a format, or
 * compare values by hashing, with {@code 1.10} equal to {@code 1.1}.
 *
 * @param document the document
 * @param nested what checks a nested object or array in a run of its own, or null where
 * one run checks the whole answer
 */
record Keywords(SchemaDocument document,
		@Nullable BiFunction<Subschema, AnswerNode, RunResult> nested) implements EvaluatorFactory {

	private static final EvaluatorFactory DRAFT_2020 = new Draft2020EvaluatorFactory();

	private static final EvaluatorFactory DRAFT_7 = new Draft7EvaluatorFactory();

	/**
	 * The validator reports only a result that has a message. The text is not used, since
	 * {@link SchemaProblems} writes its own.
	 */
	static final Evaluator.Result NOT_MET = Evaluator.Result.failure("not valid");

	@Override
	public Optional<Evaluator> create(SchemaParsingContext context, String keyword,
			dev.harrel.jsonschema.JsonNode value) {
		// The validator offers each key of each object, also within an enum's values.
		String pointer = value.getJsonPointer();
		Subschema schema = this.document.at(pointer.substring(0, pointer.lastIndexOf('/')));
		if (schema == null || KeywordForm.of(keyword) == null || !schema.has(keyword)) {
			return Optional.empty();
		}
		JsonNode argument = schema.get(keyword);
		Optional<Evaluator> evaluator = switch (keyword) {
			case "$ref" -> Optional.of(reference(context, addressOfTarget(context, schema)));
			case "const" -> Optional.of(oneOf(Stream.of(argument)));
			case "enum" -> Optional.of(oneOf(argument.valueStream()));
			case "uniqueItems" -> argument.booleanValue() ? Optional.of(Keywords::uniqueItems) : Optional.empty();
			case "pattern" -> Optional.of(pattern(compiled(argument.textValue())));
			case "format" -> Optional.ofNullable(StringFormat.named(argument.textValue())).map(Keywords::format);
			case "patternProperties" -> Optional.of(patternProperties(context, value.asObject()));
			case "propertyNames" -> Optional.of(propertyNames(testOf(context, value)));
			// Later drafts give these forms of draft 7 no other meaning, so they are
			// always accepted.
			case "items" -> (argument.isArray() ? DRAFT_7 : DRAFT_2020).create(context, keyword, value);
			case "additionalItems", "dependencies" -> DRAFT_7.create(context, keyword, value);
			default -> DRAFT_2020.create(context, keyword, value);
		};
		return evaluator.map((found) -> new CountedKeyword(schema, keyword, found, this.nested));
	}

	/**
	 * The document has resolved each reference, so the validator is given the target's
	 * own address.
	 */
	private static String addressOfTarget(SchemaParsingContext context, Subschema schema) {
		String pointer = Objects.requireNonNull(schema.target()).pointer();
		return context.getAbsoluteUri(References.encode(pointer));
	}

	static Evaluator reference(SchemaParsingContext context, String address) {
		return DRAFT_2020.create(context, "$ref", new JacksonNode(TextNode.valueOf(address))).orElseThrow();
	}

	private static Evaluator oneOf(Stream<JsonNode> values) {
		Set<String> allowed = values.map(JsonEquality::keyOf).collect(Collectors.toSet());
		return (context, value) -> resultOf(allowed.contains(countedKeyOf(value)));
	}

	private static Evaluator.Result uniqueItems(EvaluationContext context, dev.harrel.jsonschema.JsonNode value) {
		Set<String> seen = new HashSet<>();
		return resultOf(!value.isArray() || value.asArray().stream().map(Keywords::countedKeyOf).allMatch(seen::add));
	}

	private CountedPattern compiled(String source) {
		return new CountedPattern(this.document.pattern(source));
	}

	private static Evaluator pattern(CountedPattern pattern) {
		return (context, value) -> resultOf(!value.isString() || pattern.occursIn(value.asString(), budgetOf(value)));
	}

	private static Evaluator format(StringFormat format) {
		return (context, value) -> {
			if (!value.isString()) {
				return Evaluator.Result.success();
			}
			String text = value.asString();
			budgetOf(value).spend(Budget.KEYWORD * (text.length() + 1L));
			return resultOf(format.test().test(text));
		};
	}

	private Evaluator patternProperties(SchemaParsingContext parsing,
			Map<String, dev.harrel.jsonschema.JsonNode> schemas) {
		Map<CountedPattern, SchemaTest> tests = new LinkedHashMap<>();
		schemas.forEach((source, schema) -> tests.put(compiled(source), testOf(parsing, schema)));
		return (context, object) -> {
			if (!object.isObject()) {
				return Evaluator.Result.success();
			}
			Set<String> matched = new HashSet<>();
			boolean valid = true;
			for (Map.Entry<String, dev.harrel.jsonschema.JsonNode> member : object.asObject().entrySet()) {
				for (Map.Entry<CountedPattern, SchemaTest> test : tests.entrySet()) {
					if (test.getKey().occursIn(member.getKey(), budgetOf(object))) {
						matched.add(member.getKey());
						valid &= test.getValue().passes(context, member.getValue());
					}
				}
			}
			return valid ? Evaluator.Result.success(matched) : Evaluator.Result.failure();
		};
	}

	private static Evaluator propertyNames(SchemaTest test) {
		return (context, value) -> {
			boolean valid = true;
			for (String name : value.isObject() ? value.asObject().keySet() : Set.<String>of()) {
				valid &= test.passes(context, ((AnswerNode) value).key(name));
			}
			return resultOf(valid);
		};
	}

	/**
	 * Applies a subschema by way of {@code not}. The validator's public call for that
	 * takes an address, and cuts it at any # in a pattern or a property's name.
	 */
	private static SchemaTest testOf(SchemaParsingContext parsing, dev.harrel.jsonschema.JsonNode schema) {
		Evaluator negation = DRAFT_2020.create(parsing, "not", schema).orElseThrow();
		return (context, value) -> !negation.evaluate(context, value).equals(Evaluator.Result.success());
	}

	private static Evaluator.Result resultOf(boolean valid) {
		return valid ? Evaluator.Result.success() : NOT_MET;
	}

	private static Budget budgetOf(dev.harrel.jsonschema.JsonNode value) {
		return ((AnswerNode) value).budget();
	}

	private static String countedKeyOf(dev.harrel.jsonschema.JsonNode value) {
		JsonNode json = ((AnswerNode) value).json();
		String text = JsonEquality.keyOf(json);
		budgetOf(value).spend(text.length() * (json.isTextual() ? 1L : Budget.KEYWORD));
		return text;
	}

	private interface SchemaTest {

		boolean passes(EvaluationContext context, dev.harrel.jsonschema.JsonNode value);

	}

}
