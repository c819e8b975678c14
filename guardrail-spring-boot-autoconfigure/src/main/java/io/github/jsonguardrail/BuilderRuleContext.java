package io.github.jsonguardrail;

import io.github.jsonguardrail.internal.output.RuleScope;

/**
 * The context of a rule that was added to a builder.
 */
final class BuilderRuleContext extends RuleScope implements RuleContext {

	BuilderRuleContext(RuleScope scope) {
		super(scope);
	}

}
