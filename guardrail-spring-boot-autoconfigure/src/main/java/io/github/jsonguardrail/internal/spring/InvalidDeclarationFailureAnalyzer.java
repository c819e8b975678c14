package io.github.jsonguardrail.internal.spring;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/**
 * Reports an {@link InvalidDeclarationException}. It goes first, since Boot's analyzers
 * would report the exception's cause.
 */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class InvalidDeclarationFailureAnalyzer extends AbstractFailureAnalyzer<InvalidDeclarationException> {

	@Override
	protected FailureAnalysis analyze(Throwable rootFailure, InvalidDeclarationException cause) {
		return new FailureAnalysis("The JSON guardrails cannot be set up:%n%n    Source: %s%n    Reason: %s"
			.formatted(cause.source(), cause.reason()), cause.remedy(), cause);
	}

}
