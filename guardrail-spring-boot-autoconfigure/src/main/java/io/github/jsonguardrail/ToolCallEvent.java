package io.github.jsonguardrail;

import java.util.List;

import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.problem.Problem;

/**
 * A Spring event that tells what became of a tool call, for an audit log or for telling
 * the conversation of a decision.
 * <p>
 * Listeners are called in the thread that handles the call. An exception from one is
 * logged, and changes nothing about the call.
 *
 * @param kind what became of the call
 * @param service the name of the service's bean, or of its interface where it is no
 * singleton bean
 * @param tool the tool's name, as the model knows it
 * @param arguments the arguments as JSON. For a rejected or repeated call this is the
 * model's own text, which may not be valid.
 * @param memoryId the {@code @MemoryId} argument, or LangChain4j's {@code "default"} for
 * a method that has none. It is null where a stored id can no longer be restored.
 * @param actionId the id of the stored action, or null where the call was never held
 * @param reason why the call was rejected, held or denied, or else null
 * @param by who approved, denied or settled the call, or else null
 * @param problems the problems of a rejected call or the doubts about a held one, which
 * the reason puts in one text. For any other event there are none.
 */
public record ToolCallEvent(Kind kind, String service, String tool, String arguments, @Nullable Object memoryId,
		@Nullable String actionId, @Nullable String reason, @Nullable String by, List<Problem> problems) {

	/**
	 * Returns whether a held call has come to its end, which its conversation has not
	 * been told.
	 * @return true if the call was approved, denied or settled, was rejected on approval,
	 * or has expired
	 */
	public boolean endsAction() {
		return this.by != null || this.kind == Kind.EXPIRED;
	}

	/**
	 * Describes the event for a log.
	 * @return a text without the arguments, the memory id, the reason or the person
	 */
	@Override
	public String toString() {
		return "ToolCallEvent[kind=%s, service=%s, tool=%s, actionId=%s]".formatted(this.kind, this.service, this.tool,
				this.actionId);
	}

	/**
	 * What can become of a tool call. Later releases may add more.
	 */
	public enum Kind {

		/** The call passed its checks, and the tool is about to run. */
		ACCEPTED,

		/**
		 * The call failed a check and did not run. With an action id, that was the check
		 * before an approval.
		 */
		REJECTED,

		/** The call is stored, and awaits a person. */
		HELD,

		/** A person approved the call, and its tool has returned or thrown. */
		APPROVED,

		/** A person denied the call. */
		DENIED,

		/**
		 * Nobody decided in time. One JVM publishes this about a minute later at most, in
		 * a thread of the starter's.
		 */
		EXPIRED,

		/** A person recorded how a tool ended that a crash had cut off. */
		SETTLED,

		/**
		 * The model made a call again that has run already, or is pending. Nothing ran,
		 * and nothing was stored.
		 */
		REPEATED

	}

}
