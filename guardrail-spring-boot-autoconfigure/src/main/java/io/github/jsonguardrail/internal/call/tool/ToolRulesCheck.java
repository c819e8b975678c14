package io.github.jsonguardrail.internal.call.tool;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.guard.DefaultRuleContext;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;

/**
 * Runs the user's {@link ToolRule}s. A rule may rely on the arguments' form and
 * constraints, so none runs where an earlier check has found a problem.
 *
 * @param tool the tool's name
 * @param rules the rules, which are beans that are fetched at their first use
 * @param byName turns the bound value into the map that a rule gets
 */
record ToolRulesCheck(String tool, Supplier<List<ToolRule>> rules,
		Function<Candidate, Map<String, Object>> byName) implements Check {

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		if (candidate.value() == null || findings.hasProblems()) {
			return;
		}
		List<ToolRule> seeing = this.rules.get().stream().filter((rule) -> sees(rule, this.tool)).toList();
		if (!seeing.isEmpty()) {
			Map<String, Object> arguments = Collections.unmodifiableMap(this.byName.apply(candidate));
			RuleContext context = new DefaultRuleContext(input, JsonPath.ROOT, findings);
			seeing.forEach((rule) -> rule.check(this.tool, arguments, context));
		}
	}

	static boolean sees(ToolRule rule, String tool) {
		Set<String> named = rule.tools();
		return named.isEmpty() || named.contains(tool);
	}

}
