package io.github.jsonguardrail.internal.guard.schema;

import java.util.Set;
import java.util.function.BiFunction;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrel.jsonschema.EvaluationContext;
import dev.harrel.jsonschema.Evaluator;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.internal.shape.schema.Subschema;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates one keyword of one schema, and charges the budget for the work and for what
 * the validator keeps of it. Where a nested object or array gets a run of its own, as
 * {@link SchemaValidator} explains, each keyword of its schema gives the result of that
 * run.
 */
final class CountedKeyword implements Evaluator {

	/** The keywords whose success leaves a note of the members or elements they saw. */
	private static final Set<String> ANNOTATING = Set.of("properties", "patternProperties", "additionalProperties",
			"unevaluatedProperties", "prefixItems", "items", "additionalItems", "unevaluatedItems", "contains");

	private static final int ENTRY_BYTES = 160;

	private static final int MEMBER_BYTES = 40;

	private final Evaluator evaluator;

	private final Subschema representative;

	private final @Nullable BiFunction<Subschema, AnswerNode, RunResult> nested;

	private final boolean nullable;

	private final boolean annotates;

	private final int routeLength;

	private final boolean refers;

	private final long steps;

	CountedKeyword(Subschema schema, String keyword, Evaluator evaluator,
			@Nullable BiFunction<Subschema, AnswerNode, RunResult> nested) {
		this.representative = schema.representative();
		this.nested = nested;
		this.evaluator = evaluator;
		this.nullable = schema.isMarkedNullable();
		this.annotates = ANNOTATING.contains(keyword);
		this.routeLength = schema.pointer().length() + 32;
		this.refers = keyword.equals("$ref") || keyword.equals("$dynamicRef");
		this.steps = Budget.KEYWORD + stepsForValue(keyword, schema.get(keyword));
	}

	private static long stepsForValue(String keyword, JsonNode value) {
		return switch (keyword) {
			case "allOf", "anyOf", "oneOf", "required" -> value.size() * (long) Budget.KEYWORD / 2;
			case "dependentRequired", "dependencies" ->
				value.valueStream().mapToLong(JsonNode::size).sum() * Budget.KEYWORD;
			case "multipleOf" -> 4 * Budget.KEYWORD + AnswerNode.stepsForArithmetic(value);
			default -> 0;
		};
	}

	@Override

	public Result evaluate(EvaluationContext context, dev.harrel.jsonschema.JsonNode value) {
		Budget budget = ((AnswerNode) value).budget();
		int outerRoute = budget.route();
		int route = outerRoute + this.routeLength;
		budget.spend(this.steps + route / 8);
		if (this.nullable && value.isNull()) {
			return Result.success();
		}
		if (this.nested != null && ((AnswerNode) value).isNestedContainer()) {
			if (this.nested.apply(this.representative, (AnswerNode) value).valid()) {
				return Result.success();
			}
			budget.setUnmetBytes(budget.unmetBytes() + ENTRY_BYTES + route);
			return Keywords.NOT_MET;
		}
		long unmetBefore = budget.unmetBytes();
		budget.setRoute(this.refers ? route : outerRoute);
		Result result = this.evaluator.evaluate(context, value);
		budget.setRoute(outerRoute);
		if (result.equals(Result.success())) {
			// The validator forgets the unmet branches of an anyOf that passes.
			budget.setUnmetBytes(unmetBefore);
			return result;
		}
		// A result does not tell whether it is a success with a note. Such a keyword is
		// unmet
		// only where one inside it is.
		boolean isUnmet = budget.unmetBytes() != unmetBefore || !this.annotates;
		if (isUnmet) {
			budget.setUnmetBytes(budget.unmetBytes() + ENTRY_BYTES + route);
		}
		else {
			long members = value.isObject() ? ((AnswerNode) value).json().size() : 0;
			budget.addAnnotation(ENTRY_BYTES + route + members * MEMBER_BYTES);
		}
		return result;
	}

	@Override
	public int getOrder() {
		return this.evaluator.getOrder();
	}

}
