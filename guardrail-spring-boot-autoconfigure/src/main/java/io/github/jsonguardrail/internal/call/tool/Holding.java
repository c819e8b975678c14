package io.github.jsonguardrail.internal.call.tool;

import java.util.List;

import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.service.tool.ToolExecutionResult;
import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.ToolCallEvent.Kind;
import io.github.jsonguardrail.internal.call.ToolRun;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.grounding.CallQuestion;

/**
 * The steps of one tool call that concern approval. Where the store fails in one of them,
 * the tool does not run, and the service call ends.
 *
 * @param handler what answers the call
 * @param holdable the call's tool
 * @param action what the call would do
 */
record Holding(ToolCallHandler handler, HoldableTool holdable, Action action) {

	/**
	 * Answers a call whose action is pending. This comes before the rules: one that has
	 * no doubt this time would let the action run now, and again when it is approved.
	 * @return null where the call is to be checked
	 */
	@Nullable ToolExecutionResult answerIfPending(Verdict.Accepted bound) {
		try {
			String actionId = findPending();
			if (actionId == null) {
				return null;
			}
			this.handler.publish(Kind.REPEATED, this.handler.request().arguments(), actionId, List.of());
			return answer(bound, actionId);
		}
		catch (RuntimeException ex) {
			return fail(ex);
		}
	}

	private @Nullable String findPending() {
		String inThisCall = this.handler.call().runs().heldAs(this.action);
		if (inThisCall != null || !CallQuestion.hasMemoryId(this.handler.context())
				|| this.handler.dispatcher().isReadOnly(this.action.tool())) {
			return inThisCall;
		}
		String fingerprint = this.holdable.fingerprintOf(this.action, this.handler.context());
		return (fingerprint != null) ? this.handler.dispatcher().store().findPending(fingerprint) : null;
	}

	/** Returns whether a call has passed its checks, and must wait for a person. */
	boolean isNeededFor(Verdict verdict) {
		return verdict instanceof Verdict.Accepted accepted
				&& (!accepted.doubts().isEmpty() || this.handler.dispatcher().isAlwaysHeld(this.action.tool()));
	}

	/** Stores a call, and returns what the model is told. */
	ToolExecutionResult hold(Verdict.Accepted accepted) {
		try {
			HeldCall held = this.holdable.toHeldCall(accepted, this.action, this.handler.context());
			HeldCallStore.Receipt receipt = this.handler.dispatcher().store().hold(held);
			this.handler.publish(receipt.isNew() ? Kind.HELD : Kind.REPEATED, held.arguments(), receipt.actionId(),
					receipt.isNew() ? accepted.doubts() : List.of());
			return answer(accepted, receipt.actionId());
		}
		catch (RuntimeException ex) {
			return fail(ex);
		}
	}

	private ToolExecutionResult answer(Verdict.Accepted arguments, String actionId) {
		ToolExecutionResult result = ToolResults.held(actionId);
		ToolRun held = new ToolRun(this.handler.request(), this.holdable.tool().callOf(arguments), actionId);
		held.result().complete(ToolResults.of(result));
		this.handler.call().runs().hold(held, this.action);
		this.handler.call().rounds().noteHeld(this.action.tool());
		return result;
	}

	private ToolExecutionResult fail(RuntimeException cause) {
		String reason = (cause instanceof HoldableTool.UnholdableCallException) ? cause.getMessage()
				: "the store of held calls threw " + cause.getClass().getName();
		this.handler.call()
			.rounds()
			.fail(new OutputGuardrailException("The tool '%s' did not run, and its call could not be held: %s"
				.formatted(this.action.tool(), reason), cause));
		return ToolResults.ended();
	}

}
