package io.github.jsonguardrail.internal.spring;

import java.util.List;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.util.StringUtils;

/**
 * Matches unless {@code guardrail.enabled} is false. {@code @ConditionalOnProperty} would
 * take {@code yes}, a trailing space or a typo for false, and switch the checks off in
 * silence.
 */
public final class OnGuardrailEnabledCondition extends SpringBootCondition {

	@Override
	public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
		Binder binder = Binder.get(context.getEnvironment());
		boolean enabled = binder.bind("guardrail.enabled", Boolean.class).orElseGet(() -> true);
		if (!enabled && binder.bind("guardrail.tools.approval.tools", Bindable.listOf(String.class))
			.orElseGet(List::of)
			.stream()
			.anyMatch(StringUtils::hasText)) {
			throw new InvalidDeclarationException("guardrail.enabled",
					"it is false, so the tools in guardrail.tools.approval.tools would run without approval",
					"Remove it, or set guardrail.tools.approval.tools to an empty value as well.");
		}
		return new ConditionOutcome(enabled, "guardrail.enabled is " + enabled);
	}

}
