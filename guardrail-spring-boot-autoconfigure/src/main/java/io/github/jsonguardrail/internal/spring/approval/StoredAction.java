package io.github.jsonguardrail.internal.spring.approval;

import java.time.Instant;

import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.internal.call.tool.HeldCall;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table of actions.
 *
 * @param primaryId the row's key, which orders the actions of one millisecond
 * @param id the id that users see
 * @param state how far the action has come
 * @param call what was held
 * @param heldAt when it was held
 * @param decidedBy who approved or denied it
 * @param decidedAt when they did
 * @param result the tool's result or failure, or why it did not run
 */
record StoredAction(long primaryId, String id, State state, HeldCall call, Instant heldAt, @Nullable String decidedBy,
		@Nullable Instant decidedAt, @Nullable String result) {

	StoredAction decided(State state, @Nullable String by, @Nullable Instant at, @Nullable String result) {
		return new StoredAction(this.primaryId, this.id, state, this.call, this.heldAt, by, at, result);
	}

	StoredAction ended(State state, @Nullable String result) {
		return decided(state, this.decidedBy, this.decidedAt, result);
	}

	/** Leaves out the arguments and the result, which must not reach a log. */
	@Override
	public String toString() {
		return "action %s (tool %s of %s)".formatted(this.id, this.call.tool(), this.call.service());
	}

}
