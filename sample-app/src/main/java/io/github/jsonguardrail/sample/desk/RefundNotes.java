package io.github.jsonguardrail.sample.desk;

import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.ToolCallEvent;
import io.github.jsonguardrail.problem.Problem;

import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Tells the conversation why a refund was not paid. One that is paid is noted by
 * {@link Refunds}, in the payment's transaction.
 */
@Component
class RefundNotes {

	private final Approvals approvals;

	private final ConversationLog log;

	RefundNotes(Approvals approvals, ConversationLog log) {
		this.approvals = approvals;
		this.log = log;
	}

	@EventListener
	void tellTheConversation(ToolCallEvent event) {
		if (!event.tool().equals(Refunds.TOOL) || !(event.memoryId() instanceof String customer)) {
			return;
		}
		if (event.actionId() != null) {
			this.approvals.find(event.actionId())
				.filter((action) -> action.state() != State.SUCCEEDED)
				.ifPresent((action) -> this.log.note(customer, describe(action)));
		}
		else if (event.kind() == ToolCallEvent.Kind.REJECTED) {
			this.log.note(customer, "A refund was stopped. " + explain(event.problems().get(0)));
		}
	}

	/** A problem is worded for the model, unless it is one of {@link RefundRule}'s. */
	private static String explain(Problem problem) {
		return switch (problem.path()) {
			case "$.order" -> "The desk used an order number that the customer did not give.";
			case "$.amount" -> "The amount must be one that the customer named, above zero and in whole cents.";
			default -> (problem.kind() == Problem.Kind.INVALID_VALUE) ? problem.message()
					: "The model's request could not be read.";
		};
	}

	/** Says what has become of a refund that was held. */
	static String describe(ToolAction action) {
		return "The refund of " + Refund.of(action.arguments()).inWords() + switch (action.state()) {
			case PENDING -> " waits for approval.";
			case SUCCEEDED -> " was approved and paid.";
			case DENIED -> " was denied: " + action.result();
			case EXPIRED -> " was not decided in time, and is not paid.";
			case REJECTED -> " was approved, but cannot be paid. " + action.result();
			case FAILED -> " was approved, but its payment failed. Nothing was paid.";
			case STARTED -> " was approved, but its payment has not ended. Look under Paid before you pay it again.";
		};
	}

}
