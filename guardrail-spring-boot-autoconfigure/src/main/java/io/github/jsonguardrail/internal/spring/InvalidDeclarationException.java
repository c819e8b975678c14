package io.github.jsonguardrail.internal.spring;

import org.jspecify.annotations.Nullable;

/**
 * An error in how guardrails are set up, with where it was made and how to mend it.
 */
public final class InvalidDeclarationException extends IllegalStateException {

	private static final long serialVersionUID = 1L;

	private final String source;

	private final String reason;

	private final String remedy;

	public InvalidDeclarationException(String source, String reason, String remedy) {
		this(source, reason, remedy, null);
	}

	public InvalidDeclarationException(String source, String reason, String remedy, @Nullable Throwable cause) {
		super(source + ": " + reason + ". " + remedy, cause);
		this.source = source;
		this.reason = reason;
		this.remedy = remedy;
	}

	public String source() {
		return this.source;
	}

	public String reason() {
		return this.reason;
	}

	public String remedy() {
		return this.remedy;
	}

}
