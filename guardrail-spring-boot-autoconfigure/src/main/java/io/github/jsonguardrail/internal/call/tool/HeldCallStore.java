package io.github.jsonguardrail.internal.call.tool;

import org.jspecify.annotations.Nullable;

/** Keeps held calls until a person decides on them. Thread-safe. */
public interface HeldCallStore {

	/**
	 * Stores a call in a transaction of its own, unless an action with its fingerprint is
	 * pending. An exception ends the service call, so its message must have no argument.
	 */
	Receipt hold(HeldCall call);

	/** Returns the id of the pending action that has a fingerprint, if there is one. */
	@Nullable String findPending(String fingerprint);

	/**
	 * Says which action stands for a call.
	 *
	 * @param actionId the action's id
	 * @param isNew false where the action was pending already
	 */
	record Receipt(String actionId, boolean isNew) {

	}

}
