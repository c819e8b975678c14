package io.github.jsonguardrail.internal.call.tool;

import io.github.jsonguardrail.ToolAction.State;
import org.jspecify.annotations.Nullable;

/** Keeps held calls until a person decides on them. Thread-safe. */
public interface HeldCallStore {

	/**
	 * Stores a call in a transaction of its own, unless an action with its fingerprint is
	 * pending. An exception ends the service call, so its message must have no argument.
	 */
	Receipt hold(HeldCall call);

	/**
	 * Returns the pending action that has a fingerprint, or else the one that was held
	 * last, if there is any.
	 */
	@Nullable KnownAction findLatest(String fingerprint);

	/**
	 * An action that stands for an earlier, equal call.
	 *
	 * @param id the action's id
	 * @param state how far it has come
	 */
	record KnownAction(String id, State state) {
	}

	/**
	 * Says which action stands for a call.
	 *
	 * @param actionId the action's id
	 * @param isNew false where the action was pending already
	 */
	record Receipt(String actionId, boolean isNew) {

	}

}
