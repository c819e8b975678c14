package io.github.jsonguardrail;

import java.time.Instant;
import java.util.Map;

import org.jspecify.annotations.Nullable;

/**
 * A tool call that was held for a person, and what became of it.
 *
 * @param id a random id that cannot be guessed
 * @param state how far the action has come
 * @param service the bean name of the AI service whose model made the call
 * @param tool the tool's name, as the model knows it
 * @param arguments the arguments that an approval runs, by name, with the defaults of
 * those that the model left out. They are plain JSON values: maps, lists, strings,
 * booleans, nulls, and numbers with all their digits
 * @param reason why the call was held
 * @param memoryId the conversation's memory id as its declared type, or LangChain4j's
 * {@code "default"} for a method that has none. It is null where it can no longer be
 * restored
 * @param heldAt when the call was held
 * @param decidedBy who approved or denied it, or null if nobody has
 * @param decidedAt when they did, or null
 * @param result the tool's result, its failure, or why the action was denied or rejected.
 * It is null in the other states
 * @see Approvals
 */
public record ToolAction(String id, State state, String service, String tool, Map<String, @Nullable Object> arguments,
		String reason, @Nullable Object memoryId, Instant heldAt, @Nullable String decidedBy,
		@Nullable Instant decidedAt, @Nullable String result) {

	/**
	 * Names the action without its arguments, reason or result, so that it can be logged.
	 */
	@Override
	public String toString() {
		return "ToolAction[id=%s, state=%s, service=%s, tool=%s]".formatted(this.id, this.state, this.service,
				this.tool);
	}

	/** How far an action has come. It never returns to an earlier state. */
	public enum State {

		/** It awaits a decision. */
		PENDING,

		/** Nobody decided in time. The tool has not run. */
		EXPIRED,

		/** A person said no. The tool has not run. */
		DENIED,

		/**
		 * A person said yes, but the call no longer passed its checks. The tool has not
		 * run.
		 */
		REJECTED,

		/**
		 * A person said yes, and no end is recorded. The tool is running, or a crash has
		 * left it unknown how much of it ran. It is never started again.
		 */
		STARTED,

		/** The tool ran and returned, or a person has settled that it had its effect. */
		SUCCEEDED,

		/**
		 * The tool threw an exception, or a person has settled that it failed. It is
		 * never started again.
		 */
		FAILED

	}

}
