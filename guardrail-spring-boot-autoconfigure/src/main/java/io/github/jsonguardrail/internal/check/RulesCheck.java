package io.github.jsonguardrail.internal.check;

import java.util.List;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.verdict.Candidate;
import io.github.jsonguardrail.internal.verdict.Findings;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's rules on a value, and on the elements of its containers. A rule may
 * rely on the value's form and constraints, so none runs where those have failed.
 *
 * @param layers the value's type, and those inside its containers
 * @param rules the rules, which may be beans that are fetched at their first use
 */
public record RulesCheck(List<JavaType> layers, Supplier<List<TypedRule>> rules) implements Check {

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		if (candidate.value() != null && !findings.isFaulty()) {
			for (TypedRule rule : this.rules.get()) {
				apply(rule, candidate.value(), 0, JsonPath.ROOT, input, findings);
			}
		}
	}

	private void apply(TypedRule rule, @Nullable Object value, int level, JsonPath path, Input input,
			Findings findings) {
		if (value == null || (findings.isFull() && findings.isFaulty())) {
			return;
		}
		if (rule.appliesTo(value, this.layers.get(level))) {
			rule.check(value, new DefaultRuleContext(input, path, findings));
		}
		if (level + 1 < this.layers.size()) {
			BoundValues.forEachElement(value, path,
					(element, place) -> apply(rule, element, level + 1, place, input, findings));
		}
	}

}
