package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.model.chat.response.ChatResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.problem.Problem;

/**
 * What the model has asked of its tools, round by round, and which of that was rejected.
 * A service call is never failed in mid-round, so that each tool call has its result in
 * memory first. Thread-safe.
 */
public final class ToolRounds {

	/** Stands for each name that is no tool's, since a model can invent any number. */
	public static final String UNKNOWN_TOOL = "(unknown)";

	private static final Logger logger = LoggerFactory.getLogger(ToolRounds.class);

	private final List<InvalidReplyException.Attempt> rejected = new ArrayList<>();

	/** Each tool that was rejected in this round, with a summary of its problems. */
	private final Set<String> summaries = new LinkedHashSet<>();

	/** The tools whose last call was rejected or threw. */
	private final Set<String> failedLast = new LinkedHashSet<>();

	/** The tools that have had a call held. No later call makes up for that. */
	private final Set<String> held = new LinkedHashSet<>();

	private final ReplyCalls replyCalls = new ReplyCalls();

	private List<ToolSpecification> offered = List.of();

	private boolean replyWasCut;

	private @Nullable ToolExecutionRequest endOfCutReply;

	/** The lowest {@code max-attempts} of the tools that were rejected in this round. */
	private int limit = Integer.MAX_VALUE;

	private int rejectedInARow;

	private @Nullable RuntimeException failure;

	synchronized void begin(List<ToolSpecification> tools) {
		this.offered = tools;
		this.endOfCutReply = null;
	}

	synchronized void replyReceived(boolean cut) {
		this.replyWasCut = cut;
	}

	synchronized void replyDelivered(ChatResponse response) {
		List<ToolExecutionRequest> calls = response.aiMessage().toolExecutionRequests();
		if (!calls.isEmpty() && this.replyWasCut) {
			this.endOfCutReply = calls.get(calls.size() - 1);
		}
	}

	/**
	 * Forgets a rejected reply. The model never gets the results of its calls, so their
	 * rejections do not count against the round.
	 * @return the calls that it has announced
	 */
	synchronized List<ToolExecutionRequest> giveUpReply() {
		forgetRejectionsOfRound();
		return this.replyCalls.forgetAnnounced();
	}

	private void forgetRejectionsOfRound() {
		this.summaries.clear();
		this.limit = Integer.MAX_VALUE;
	}

	/** Returns the calls of the current reply. */
	public ReplyCalls replyCalls() {
		return this.replyCalls;
	}

	public synchronized List<ToolSpecification> offered() {
		return this.offered;
	}

	/** Returns whether a call is the last of a reply that stopped at its token limit. */
	public synchronized boolean endsCutReply(ToolExecutionRequest request) {
		return request.equals(this.endOfCutReply);
	}

	/**
	 * Notes a rejected call.
	 * @param summary the kinds and paths of its problems, with no text from the model
	 * @param maxAttempts the tool's limit on rejected rounds in a row
	 */
	public synchronized void reject(String tool, InvalidReplyException.Attempt call, String summary, int maxAttempts) {
		logger.debug("A call of the tool {} was rejected: {}", tool, summary);
		this.rejected.add(call);
		this.summaries.add(tool + ": " + summary);
		this.limit = Math.min(this.limit, maxAttempts);
	}

	/**
	 * Notes the result of a call, in the order in which the model made the calls. A call
	 * to a tool that does not exist counts as corrected by whichever call comes next.
	 */
	public synchronized void noteResult(String tool, boolean isError) {
		this.failedLast.remove(UNKNOWN_TOOL);
		this.failedLast.remove(tool);
		if (isError) {
			this.failedLast.add(this.offered.stream().anyMatch((one) -> one.name().equals(tool)) ? tool : UNKNOWN_TOOL);
		}
	}

	/** Notes that a call of a tool awaits a person. */
	public synchronized void noteHeld(String tool) {
		this.held.add(tool);
	}

	/** Returns a doubt for each tool that the model may wrongly take to have run. */
	synchronized List<Problem> doubts() {
		Stream<String> failed = this.failedLast.stream()
			.map((tool) -> tool.equals(UNKNOWN_TOOL) ? "the model's last call was to a tool that does not exist"
					: "the last call of the tool " + tool + " was rejected or failed");
		Stream<String> pending = this.held.stream()
			.map((tool) -> "a call of the tool " + tool + " awaits approval and has not run");
		return Stream.concat(failed, pending)
			.map((fact) -> new Problem("$", Problem.Kind.TOOL_FAILED,
					fact + ", so the answer may claim what did not happen"))
			.toList();
	}

	/** Has the service call end with an exception once this round is over. */
	public synchronized void fail(RuntimeException exception) {
		if (this.failure == null) {
			this.failure = exception;
		}
	}

	public synchronized boolean hasFailed() {
		return this.failure != null;
	}

	/**
	 * Ends a round, and throws if no other may follow.
	 * @param site the service's method, for the message
	 * @param cause makes the exception's cause from its message and the rejected calls
	 * @return whether a call was rejected in this round
	 */
	synchronized boolean end(Supplier<String> site,
			BiFunction<String, List<InvalidReplyException.Attempt>, InvalidReplyException> cause) {
		if (this.failure != null) {
			throw this.failure;
		}
		this.rejectedInARow = this.summaries.isEmpty() ? 0 : this.rejectedInARow + 1;
		if (this.rejectedInARow >= this.limit) {
			String summary = String.join("; ", this.summaries);
			throw new OutputGuardrailException(
					"Invalid tool call. %s had a tool call rejected in %d %s. Last problems: %s".formatted(site.get(),
							this.rejectedInARow, (this.rejectedInARow == 1) ? "round" : "rounds in a row", summary),
					cause.apply(summary, List.copyOf(this.rejected)));
		}
		forgetRejectionsOfRound();
		return this.rejectedInARow > 0;
	}

}
