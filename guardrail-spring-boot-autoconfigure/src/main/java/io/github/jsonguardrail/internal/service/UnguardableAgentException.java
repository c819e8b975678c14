package io.github.jsonguardrail.internal.service;

/**
 * Thrown for an agent that returns an output which cannot be guarded there.
 */
public final class UnguardableAgentException extends RuntimeException {

	private static final long serialVersionUID = 1L;

	private final String remedy;

	UnguardableAgentException(String problem, String remedy) {
		super(problem);
		this.remedy = remedy;
	}

	public String remedy() {
		return this.remedy;
	}

}
