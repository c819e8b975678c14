package io.github.jsonguardrail.internal.call;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.tool.ToolExecution;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.internal.call.provider.ParameterTuner;
import io.github.jsonguardrail.internal.call.provider.SignedThinking;
import io.github.jsonguardrail.internal.call.provider.StopReason;
import io.github.jsonguardrail.internal.call.provider.TokenLimit;
import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.guard.Settings;
import org.jspecify.annotations.Nullable;

/**
 * All the state of one call: its input, its usage, its attempts and what its tools have
 * done. A call may have a guarded answer, tools, or both.
 * <p>
 * A call's rounds come one after another, but its tools may run side by side, and its end
 * can arrive from any thread.
 * <p>
 * The record must not refer to LangChain4j's {@code InvocationContext}. A call that its
 * model has dropped is noticed when that context becomes unreachable.
 */
public final class CallRecord {

	private final String method;

	private final SentHistory history = new SentHistory();

	private final Usage usage = new Usage();

	private final ToolRuns runs = new ToolRuns();

	private final ToolRounds rounds = new ToolRounds();

	private final SignedThinking thinking = new SignedThinking();

	private final IdentityHashMap<Object, ParameterTuner> tuners = new IdentityHashMap<>(2);

	private final Turns ruledCalls = new Turns();

	private final Turns memoryWrites = new Turns();

	private final CompletableFuture<CallObserver.Outcome> ended = new CompletableFuture<>();

	private final @Nullable Attempts attempts;

	private volatile Input input;

	/** Whether the service has had an answer. Each later round is then a reprompt. */
	private volatile boolean answered;

	/**
	 * Starts the record of a call.
	 * @param method the name of the method that was called
	 * @param answerSettings the settings of its answer, or null where that is not guarded
	 */
	public CallRecord(String method, Input input, @Nullable Settings answerSettings) {
		this.method = method;
		this.input = input.withAcceptedCalls(this.runs::acceptedCalls);
		this.attempts = (answerSettings != null) ? new Attempts(answerSettings, this.usage) : null;
	}

	/**
	 * Notes the request that starts a round. Once there is an answer, a further round is
	 * a reprompt by one of the user's guardrails. No value may be quoted from that, so
	 * only the tools' results are added to the input.
	 */
	public void beginRound(ChatRequest request) {
		this.usage.beginRound();
		this.rounds.begin(request.toolSpecifications());
		this.input = this.answered ? this.input.withToolResultsOf(request.messages())
				: this.input.withMessages(request.messages());
	}

	/** Notes that the starter has rejected a reply, which may have started tools. */
	void replyGivenUp() {
		this.runs.abandon(this.rounds.giveUpReply());
		this.runs.grantReplays();
	}

	/**
	 * Counts a reply as the model gave it.
	 * @param defaults the model's own parameters, where they are known
	 */
	public void replyReceived(ChatRequest request, @Nullable ChatRequestParameters defaults, ChatResponse response) {
		this.usage.add(response.tokenUsage());
		this.rounds.replyReceived(response.aiMessage().hasToolExecutionRequests()
				&& StopReason.isCut(response, TokenLimit.of(request, defaults)));
	}

	public boolean hasGuardedAnswer() {
		return this.attempts != null;
	}

	/** Notes the one reply of a round that the service gets. */
	public void replyDelivered(ChatResponse response) {
		this.rounds.replyDelivered(response);
		if (!response.aiMessage().hasToolExecutionRequests()) {
			this.answered = true;
			// A guardrail of the user's may reprompt now, which must repeat no action.
			this.runs.grantReplays();
		}
	}

	/**
	 * Ends a round because another is to follow.
	 * @param site the service's method, for the message of a failure
	 * @param executions gives the tools that have run, for its cause
	 * @throws OutputGuardrailException if no other round may follow
	 */
	public void endRound(Supplier<String> site, Supplier<List<ToolExecution>> executions) {
		if (this.rounds.end(site,
				(message, calls) -> new InvalidReplyException(message, calls, this.usage.total(), executions.get()))) {
			this.runs.grantReplays();
		}
	}

	/**
	 * Ends the call.
	 * @return whether it was still in progress
	 */
	public boolean end(CallObserver.Outcome outcome) {
		return this.ended.complete(outcome);
	}

	public boolean hasEnded() {
		return this.ended.isDone();
	}

	@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the action.
	void whenCancelled(Runnable action) {
		this.ended.thenAccept((outcome) -> {
			if (outcome == CallObserver.Outcome.CANCELLED) {
				action.run();
			}
		});
	}

	public String method() {
		return this.method;
	}

	public SentHistory history() {
		return this.history;
	}

	/** Returns what the model has been given so far. */
	public Input input() {
		return this.input;
	}

	Usage usage() {
		return this.usage;
	}

	Attempts attempts() {
		return Objects.requireNonNull(this.attempts, "The call has no guarded answer");
	}

	SignedThinking thinking() {
		return this.thinking;
	}

	/** Returns the tuner of a model, which remembers what it has refused in this call. */
	ParameterTuner tunerOf(Responder<?> responder) {
		return this.tuners.computeIfAbsent(responder.model(), (unseen) -> new ParameterTuner(responder.defaults()));
	}

	public ToolRuns runs() {
		return this.runs;
	}

	public ToolRounds rounds() {
		return this.rounds;
	}

	/**
	 * Returns the queue in which the tool calls that a {@code ToolRule} sees, or that may
	 * be held, wait for each other.
	 */
	public Turns ruledCalls() {
		return this.ruledCalls;
	}

	/** Returns the queue of the call's writes to chat memory. */
	public Turns memoryWrites() {
		return this.memoryWrites;
	}

}
