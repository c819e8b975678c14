package io.github.jsonguardrail.internal.service;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.observability.api.event.OutputGuardrailExecutedEvent;
import dev.langchain4j.service.AiServiceContext;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.InvalidReplyException.Attempt;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One call to a guarded method, across all its rounds of tool use. Its replies come one
 * after another; only its end and its moderation verdict arrive from other threads.
 */
final class Call {

	/** Has a name of its own, since it is the one logger that quotes replies. */
	private static final Logger logger = LoggerFactory.getLogger("io.github.jsonguardrail.replies");

	private final GuardedMethod method;

	private final InvocationContext invocation;

	private final AiServiceContext context;

	private final List<CallObserver.Watch> watches = new ArrayList<>();

	private final List<Attempt> rejected = new ArrayList<>();

	private final CompletableFuture<Boolean> cleared = new CompletableFuture<>();

	private final CompletableFuture<CallObserver.Outcome> ended = new CompletableFuture<>();

	private @Nullable TokenUsage spent;

	private volatile @Nullable Verdict accepted;

	Call(GuardedMethod method, InvocationContext invocation, AiServiceContext context, List<CallObserver> observers) {
		this.method = method;
		this.invocation = invocation;
		this.context = context;
		observers.forEach((observer) -> this.watches.add(observer.start(method)));
	}

	Guard guard() {
		return this.method.guard();
	}

	InvocationContext invocation() {
		return this.invocation;
	}

	/**
	 * Calls the model as part of this call, on whatever thread the last reply came in.
	 */
	<R> R send(Supplier<R> modelCall) {
		Supplier<R> scoped = () -> CurrentInvocation.callWith(this.invocation, modelCall);
		for (CallObserver.Watch watch : this.watches) {
			Supplier<R> inner = scoped;
			scoped = () -> watch.aroundModel(inner);
		}
		return scoped.get();
	}

	void spend(@Nullable TokenUsage usage) {
		this.spent = TokenUsage.sum(this.spent, usage);
	}

	/**
	 * Returns the parameters for a check at the model, where LangChain4j's own are out of
	 * reach.
	 */
	GuardrailRequestParams parameters() {
		return GuardrailRequestParams.builder()
			.invocationContext(this.invocation)
			.aiServiceListenerRegistrar(this.context.eventListenerRegistrar)
			.chatMemory(this.context.hasChatMemory()
					? this.context.chatMemoryService.getChatMemory(this.invocation.chatMemoryId()) : null)
			.userMessageTemplate("")
			.variables(Map.of())
			.build();
	}

	/**
	 * Runs the guardrail, and tells the service's listeners.
	 */
	Verdict check(OutputGuardrailRequest request) {
		OutputGuardrail guardrail = guard().guardrail();
		long start = System.nanoTime();
		Verdict verdict;
		try {
			verdict = CurrentInvocation.callWith(this.invocation, () -> guard().check(request));
		}
		catch (RuntimeException ex) {
			throw new OutputGuardrailException("The guardrail of " + this.method + " threw " + ex.getClass().getName(),
					ex);
		}
		this.context.eventListenerRegistrar.fireEvent(OutputGuardrailExecutedEvent.builder()
			.invocationContext(this.invocation)
			.request(request)
			.result(verdict.result())
			.guardrailClass(guardrail.getClass())
			.guardrailName(guardrail.name())
			.duration(Duration.ofNanos(System.nanoTime() - start))
			.build());
		return verdict;
	}

	void accept(Verdict verdict, boolean repaired) {
		this.accepted = verdict;
		this.watches.forEach((watch) -> watch.accepted(repaired));
	}

	/**
	 * Returns the latest accepted reply. A model call after it is a reprompt by one of
	 * the user's own guardrails.
	 */
	@Nullable Verdict accepted() {
		return this.accepted;
	}

	/**
	 * Records a rejected reply, and returns whether there may be another attempt.
	 */
	boolean reject(String reply, Verdict verdict, @Nullable TokenUsage usage) {
		List<Problem> problems = verdict.problems();
		this.rejected.add(new Attempt(reply, problems));
		this.watches.forEach((watch) -> watch.rejected(problems, usage));
		logger.debug("{}: reply {} of at most {} was rejected: {}", this.method, this.rejected.size(),
				guard().maxAttempts(), problems);
		return verdict.result().isRetry() && this.rejected.size() < guard().maxAttempts();
	}

	OutputGuardrailException failure(Verdict last) {
		String summary = guard().output().summarize(last.problems());
		InvalidReplyException cause = new InvalidReplyException(summary, this.rejected, this.spent);
		Throwable own = last.result().getFirstFailureException();
		if (own != null && !(own instanceof InvalidReplyException)) {
			cause.initCause(own);
		}
		int count = this.rejected.size();
		return new OutputGuardrailException(
				"%s. %s got no valid %s in %d %s. Last problems: %s".formatted(last.message(), this.method,
						guard().output().format().typeName(), count, (count == 1) ? "attempt" : "attempts", summary),
				cause, last.result());
	}

	void moderated(boolean isCleared) {
		this.cleared.complete(isCleared);
	}

	/**
	 * Waits for moderation, and returns whether LangChain4j is about to end the call over
	 * it.
	 */
	boolean isStoppedByModeration() {
		try {
			return this.method.isModerated() && !this.cleared.get();
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
			throw new IllegalStateException("Interrupted while waiting for moderation", ex);
		}
		catch (ExecutionException ex) {
			throw new IllegalStateException(ex);
		}
	}

	boolean hasEnded() {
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

	void end(CallObserver.Outcome outcome, @Nullable Throwable error) {
		this.ended.complete(outcome);
		this.watches.forEach((watch) -> watch.ended(outcome, error));
	}

}
