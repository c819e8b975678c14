package io.github.jsonguardrail.internal.spring;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Matches unless {@code guardrail.enabled} is false. {@code @ConditionalOnProperty} would
 * take {@code yes}, a trailing space or a typo for false, and switch the checks off in
 * silence.
 */
public final class OnGuardrailEnabledCondition extends SpringBootCondition {

	@Override
	public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
		boolean enabled = Binder.get(context.getEnvironment())
			.bind("guardrail.enabled", Boolean.class)
			.orElseGet(() -> true);
		return new ConditionOutcome(enabled, "guardrail.enabled is " + enabled);
	}

}
