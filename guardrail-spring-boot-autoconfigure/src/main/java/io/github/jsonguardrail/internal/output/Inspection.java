package io.github.jsonguardrail.internal.output;

import java.util.List;
import java.util.Optional;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.internal.reply.BoundValues;
import io.github.jsonguardrail.internal.reply.JsonPath;
import io.github.jsonguardrail.internal.reply.Problems;
import io.github.jsonguardrail.internal.reply.ValueCheck;
import io.github.jsonguardrail.internal.reply.VerbatimCheck;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The checks on a value that its type has accepted, whoever bound it: the constraints of
 * its method, and then quotations and rules, which see the input.
 *
 * @param layers the type, and those inside its containers
 * @param ofMethod the check of the method's constraints, if it has any
 * @param quotations the check of quotations, if there are any
 */
record Inspection(List<JavaType> layers, @Nullable ValueCheck ofMethod, @Nullable VerbatimCheck quotations) {

	List<Problem> run(Object value, String json, Input input, List<Rule> rules) {
		if (this.ofMethod == null && this.quotations == null && rules.isEmpty()) {
			return List.of();
		}
		Problems problems = new Problems();
		Object content = (value instanceof Optional<?> optional) ? optional.orElse(null) : value;
		if (this.ofMethod != null && content != null) {
			this.ofMethod.check(content, problems);
		}
		if (!problems.isEmpty()) {
			return problems.toList();
		}
		if (this.quotations != null && !input.messages().isEmpty()) {
			this.quotations.check(json, input.text().get(), problems);
		}
		for (Rule rule : rules) {
			apply(rule, value, 0, JsonPath.ROOT, input, problems);
		}
		return problems.toList();
	}

	private void apply(Rule rule, @Nullable Object value, int level, JsonPath path, Input input, Problems problems) {
		if (value == null || problems.isFull()) {
			return;
		}
		if (rule.type().getRawClass().isInstance(value) && Rule.fits(rule.type(), this.layers.get(level))) {
			rule.check().accept(value, new RuleScope(input, path, problems));
		}
		if (level + 1 < this.layers.size()) {
			BoundValues.forEachElement(value, path,
					(element, place) -> apply(rule, element, level + 1, place, input, problems));
		}
	}

}
