package io.github.jsonguardrail.internal.spring.approval;

import io.github.jsonguardrail.internal.spring.ApprovalSettings;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Matches where {@code guardrail.tools.approval} is enabled, or names a tool.
 */
public final class OnApprovalEnabledCondition extends SpringBootCondition {

	@Override
	public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
		boolean enabled = ApprovalSettings.of(context.getEnvironment()).enabled();
		return new ConditionOutcome(enabled, "guardrail.tools.approval is " + (enabled ? "on" : "off"));
	}

}
