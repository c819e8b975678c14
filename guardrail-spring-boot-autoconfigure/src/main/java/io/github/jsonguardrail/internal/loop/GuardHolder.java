package io.github.jsonguardrail.internal.loop;

/**
 * The guardrail's superclass, through which the packages above it reach what its public
 * API does not show.
 */
public abstract class GuardHolder {

	final Guard guard;

	protected GuardHolder(Guard guard) {
		this.guard = guard;
	}

}
