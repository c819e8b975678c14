package io.github.jsonguardrail.internal.call.tool;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.service.tool.ToolExecutionResult;
import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.ToolCallEvent.Kind;
import io.github.jsonguardrail.internal.call.ToolRun;
import io.github.jsonguardrail.internal.call.tool.HeldCallStore.KnownAction;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.grounding.CallQuestion;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one tool call that concern approval. Where the store fails in one of them,
 * the tool does not run, and the service call ends.
 * <p>
 * A rule may doubt a call once and not the next time, as a cap on one service call does.
 * So what became of an equal call in the same conversation counts before the rules do.
 */
final class Holding {

	/**
	 * After these, only a person can let an equal call run: nobody has said yes, or the
	 * tool may be running already.
	 */
	private static final Set<State> HELD_AGAIN_AFTER = Set.of(State.DENIED, State.EXPIRED, State.STARTED);

	private final ToolCallHandler handler;

	private final HoldableTool holdable;

	private final Action action;

	/** The action of an equal call, once {@link #answerIfPending} has looked for it. */
	private @Nullable KnownAction earlier;

	Holding(ToolCallHandler handler, HoldableTool holdable, Action action) {
		this.handler = handler;
		this.holdable = holdable;
		this.action = action;
	}

	/**
	 * Answers a call whose action is pending. If the call ran now, it would run again
	 * when that action is approved.
	 * @return null where the call is to be checked
	 */
	@Nullable ToolExecutionResult answerIfPending(Verdict.Accepted bound) {
		try {
			KnownAction known = findEarlier();
			this.earlier = known;
			if (known == null || known.state() != State.PENDING) {
				return null;
			}
			this.handler.publish(Kind.REPEATED, this.handler.request().arguments(), known.id(), List.of());
			return answer(bound, known.id());
		}
		catch (RuntimeException ex) {
			return fail(ex);
		}
	}

	private @Nullable KnownAction findEarlier() {
		// Within one service call an action is never held twice, even if it is decided.
		String inThisCall = this.handler.call().runs().heldAs(this.action);
		if (inThisCall != null) {
			return new KnownAction(inThisCall, State.PENDING);
		}
		if (!CallQuestion.hasMemoryId(this.handler.context())
				|| this.handler.dispatcher().isReadOnly(this.action.tool())) {
			return null;
		}
		String fingerprint = this.holdable.fingerprintOf(this.action, this.handler.context());
		return (fingerprint != null) ? this.handler.dispatcher().store().findLatest(fingerprint) : null;
	}

	/** Returns whether a call has passed its checks, and must wait for a person. */
	boolean isNeededFor(Verdict verdict) {
		return verdict instanceof Verdict.Accepted accepted
				&& (!accepted.doubts().isEmpty() || this.handler.dispatcher().isAlwaysHeld(this.action.tool())
						|| (this.earlier != null && HELD_AGAIN_AFTER.contains(this.earlier.state())));
	}

	/** Stores a call, and returns what the model is told. */
	ToolExecutionResult hold(Verdict.Accepted accepted) {
		try {
			List<Problem> doubts = doubtsAbout(accepted);
			HeldCall held = this.holdable.toHeldCall(accepted.json(), doubts, this.action, this.handler.context());
			HeldCallStore.Receipt receipt = this.handler.dispatcher().store().hold(held);
			this.handler.publish(receipt.isNew() ? Kind.HELD : Kind.REPEATED, held.arguments(), receipt.actionId(),
					receipt.isNew() ? doubts : List.of());
			return answer(accepted, receipt.actionId());
		}
		catch (RuntimeException ex) {
			return fail(ex);
		}
	}

	/**
	 * Tells the approver of an earlier action too, so that nobody pays twice unawares.
	 */
	private List<Problem> doubtsAbout(Verdict.Accepted accepted) {
		List<Problem> doubts = new ArrayList<>(accepted.doubts());
		if (this.earlier != null) {
			doubts.add(new Problem("$", Problem.Kind.INVALID_VALUE,
					"the same call was held before, and that action's state is " + this.earlier.state()));
		}
		return List.copyOf(doubts);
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
