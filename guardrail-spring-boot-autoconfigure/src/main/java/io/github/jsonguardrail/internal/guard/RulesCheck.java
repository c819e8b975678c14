package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Shape;

/**
 * Runs the user's rules on a value and on the objects in it. A rule may rely on the
 * value's form and constraints, so none runs where those have failed.
 */
public final class RulesCheck implements Check {

	private final ValueWalker values;

	private final Supplier<List<TypedRule>> rules;

	/**
	 * Creates the check.
	 * @param type the value's type
	 * @param shape its JSON
	 * @param rules the rules, which may be beans that are fetched at their first use
	 */
	public RulesCheck(JavaType type, Shape shape, Supplier<List<TypedRule>> rules) {
		this.values = new ValueWalker(type, shape);
		this.rules = rules;
	}

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		Object answer = candidate.value();
		if (answer == null || findings.hasProblemsBesidesGrounding()) {
			return;
		}
		for (TypedRule rule : this.rules.get()) {
			this.values.walk(answer, TypedRule.isForApplicationClass(rule.type()), (value) -> {
				if (findings.isFull() && findings.hasProblemsBesidesGrounding()) {
					return false;
				}
				if (rule.appliesTo(value.object(), value.type())) {
					rule.check(value.object(), new DefaultRuleContext(input, value.place().path(), findings));
				}
				return true;
			});
		}
	}

}
