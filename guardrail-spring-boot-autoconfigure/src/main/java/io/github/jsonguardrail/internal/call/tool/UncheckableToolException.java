package io.github.jsonguardrail.internal.call.tool;

import org.jspecify.annotations.Nullable;

/** Says that a tool is to be checked or held, and why it cannot be. */
public final class UncheckableToolException extends IllegalStateException {

	private static final long serialVersionUID = 1L;

	private final String problem;

	private final String remedy;

	UncheckableToolException(String tool, String reason, @Nullable Throwable cause) {
		this(cause, "the tool '" + tool + "' cannot be checked, because " + reason,
				"Correct that, or add " + tool + " to guardrail.tools.exclude to let it run unchecked.");
	}

	private UncheckableToolException(@Nullable Throwable cause, String problem, String remedy) {
		super(null, cause);
		this.problem = problem;
		this.remedy = remedy;
	}

	/** Returns the error of a tool whose every call is to be held. */
	static UncheckableToolException ofUnholdable(String tool, String reason, String remedy) {
		return new UncheckableToolException(null, "the tool '" + tool + "' cannot be held, because " + reason,
				remedy + ", or remove " + tool + " from guardrail.tools.approval.tools.");
	}

	public String problem() {
		return this.problem;
	}

	public String remedy() {
		return this.remedy;
	}

	@Override
	public String getMessage() {
		return Character.toUpperCase(this.problem.charAt(0)) + this.problem.substring(1) + ". " + this.remedy;
	}

}
