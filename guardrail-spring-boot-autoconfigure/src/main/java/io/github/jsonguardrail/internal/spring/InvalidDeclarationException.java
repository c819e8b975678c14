package io.github.jsonguardrail.internal.spring;

import org.jspecify.annotations.Nullable;

/**
 * A mistake in how guardrails are set up, with where it was made and how to mend it.
 */
public final class InvalidDeclarationException extends IllegalStateException {

	private static final long serialVersionUID = 1L;

	private final String source;

	private final String problem;

	private final String remedy;

	public InvalidDeclarationException(String source, String problem, String remedy) {
		this(source, problem, remedy, null);
	}

	public InvalidDeclarationException(String source, String problem, String remedy, @Nullable Throwable cause) {
		super(source + ": " + problem + ". " + remedy, cause);
		this.source = source;
		this.problem = problem;
		this.remedy = remedy;
	}

	public String source() {
		return this.source;
	}

	public String problem() {
		return this.problem;
	}

	public String remedy() {
		return this.remedy;
	}

}
