package io.github.jsonguardrail.autoconfigure;

import org.jspecify.annotations.Nullable;

/**
 * A mistake in how guardrails are set up, with where it was made and how to mend it.
 */
final class InvalidDeclarationException extends IllegalStateException {

	private static final long serialVersionUID = 1L;

	private final String source;

	private final String problem;

	private final String remedy;

	InvalidDeclarationException(String source, String problem, String remedy) {
		this(source, problem, remedy, null);
	}

	InvalidDeclarationException(String source, String problem, String remedy, @Nullable Throwable cause) {
		super(source + ": " + problem + ". " + remedy, cause);
		this.source = source;
		this.problem = problem;
		this.remedy = remedy;
	}

	String source() {
		return this.source;
	}

	String problem() {
		return this.problem;
	}

	String remedy() {
		return this.remedy;
	}

}
