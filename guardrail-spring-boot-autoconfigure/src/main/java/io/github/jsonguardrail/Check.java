package io.github.jsonguardrail;

import java.util.List;

import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What one run of {@code validate} has found out so far. The guardrail's protected
 * methods have fixed signatures with no room for problems, so these travel beside them,
 * on the thread and for the length of that run. A reply is then read once, however they
 * are overridden.
 */
final class Check implements AutoCloseable {

	private static final ThreadLocal<@Nullable Check> CURRENT = new ThreadLocal<>();

	private final Object guardrail;

	private final @Nullable Check outer;

	/**
	 * The problems of the text that was last read, or null if it bound or none was read.
	 */
	@Nullable List<Problem> problems;

	boolean repaired;

	private Check(Object guardrail, @Nullable Check outer) {
		this.guardrail = guardrail;
		this.outer = outer;
	}

	static Check open(Object guardrail) {
		Check check = new Check(guardrail, CURRENT.get());
		CURRENT.set(check);
		return check;
	}

	static @Nullable Check current(Object guardrail) {
		Check check = CURRENT.get();
		return (check != null && check.guardrail == guardrail) ? check : null;
	}

	@Override
	public void close() {
		if (this.outer != null) {
			this.outer.repaired |= this.repaired;
		}
		CURRENT.set(this.outer);
	}

}
