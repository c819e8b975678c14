package io.github.jsonguardrail.internal.call.tool;

import org.jspecify.annotations.Nullable;

/** Says that a tool is to be checked, but that its arguments cannot be described. */
public final class UncheckableToolException extends IllegalStateException {

	private static final long serialVersionUID = 1L;

	private final String problem;

	private final String remedy;

	UncheckableToolException(String tool, String reason, @Nullable Throwable cause) {
		super(null, cause);
		this.problem = "the tool '" + tool + "' cannot be checked, because " + reason;
		this.remedy = "Correct that, or add " + tool + " to guardrail.tools.exclude to let it run unchecked.";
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
