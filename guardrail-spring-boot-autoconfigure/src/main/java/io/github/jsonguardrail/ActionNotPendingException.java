package io.github.jsonguardrail;

import java.util.Locale;

/**
 * Thrown where an action is approved, denied or settled too late: it is decided already,
 * or has expired. Nothing has been changed or run.
 */
public final class ActionNotPendingException extends IllegalStateException {

	private static final long serialVersionUID = 1L;

	private final ToolAction.State state;

	/**
	 * Creates the exception.
	 * @param id the action's id
	 * @param state the state that the action is in
	 */
	public ActionNotPendingException(String id, ToolAction.State state) {
		super("The action %s is no longer pending. Its state is %s.".formatted(id,
				state.name().toLowerCase(Locale.ROOT)));
		this.state = state;
	}

	/**
	 * Returns the state that the action was found in.
	 * @return the state, which is not {@link ToolAction.State#PENDING}
	 */
	public ToolAction.State state() {
		return this.state;
	}

}
