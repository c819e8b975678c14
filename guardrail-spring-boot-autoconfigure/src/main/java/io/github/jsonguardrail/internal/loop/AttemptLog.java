package io.github.jsonguardrail.internal.loop;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.output.Input;
import io.github.jsonguardrail.internal.output.ProblemSource;
import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.output.Verdict;
import io.github.jsonguardrail.internal.provider.SignedThinking;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The attempts of one call, across all its rounds of tool use. Its replies come one after
 * another; only its end arrives from another thread.
 */
public final class AttemptLog {

	/** Has a name of its own, since it is the one logger that quotes replies. */
	private static final Logger logger = LoggerFactory.getLogger("io.github.jsonguardrail.replies");

	private final Guard guard;

	private final CallSite site;

	private final Caller caller;

	private final List<CallObserver.Watch> watches = new ArrayList<>();

	private final List<Guard.Rejection> rejections = new ArrayList<>();

	private final CompletableFuture<CallObserver.Outcome> ended = new CompletableFuture<>();

	private final RetryPolicy policy;

	private final SignedThinking thinking = new SignedThinking();

	private Input input = Input.UNKNOWN;

	private @Nullable TokenUsage spent;

	private volatile Verdict.@Nullable Accepted accepted;

	private volatile Previews<?> previews = new Previews<>();

	public AttemptLog(Guard guard, CallSite site, Caller caller) {
		this.guard = guard;
		this.site = site;
		this.caller = caller;
		this.policy = new RetryPolicy(guard.settings());
		guard.observers().get().forEach((observer) -> this.watches.add(observer.start(site)));
	}

	public Guard guard() {
		return this.guard;
	}

	/**
	 * Returns what follows the call for its observers, which does not keep the call in
	 * memory.
	 */
	public List<CallObserver.Watch> watches() {
		return this.watches;
	}

	RetryPolicy policy() {
		return this.policy;
	}

	SignedThinking thinking() {
		return this.thinking;
	}

	Caller caller() {
		return this.caller;
	}

	/**
	 * Lets listeners follow the call's replies as they come.
	 */
	public void show(Previews<?> listeners) {
		this.previews = listeners;
	}

	Previews<?> previews() {
		return this.previews;
	}

	/**
	 * Calls the model as part of this call, on whatever thread the last reply came in.
	 */
	<R> R send(Supplier<R> modelCall) {
		Supplier<R> scoped = () -> CurrentInvocation.callWith(this.caller.parameters().invocationContext(), modelCall);
		for (CallObserver.Watch watch : this.watches) {
			scoped = watch.aroundModel(scoped);
		}
		return scoped.get();
	}

	/**
	 * Notes the messages of a new round. After an accepted reply they come from a
	 * guardrail of the user's, whose reprompt is no input and may have replaced the
	 * question.
	 */
	void beginRound(List<ChatMessage> messages) {
		this.input = (this.accepted == null)
				? Input.of(this.caller.parameters().invocationContext().methodArguments(), messages)
				: this.input.withToolResultsOf(messages);
	}

	void spend(@Nullable TokenUsage usage) {
		this.spent = TokenUsages.sum(this.spent, usage);
	}

	/**
	 * Judges a reply, and tells the caller.
	 */
	public Verdict check(Reply reply) {
		return record(reply, () -> this.guard.check(reply, this.input));
	}

	/**
	 * Rejects a reply for a problem that the loop has found, and tells the caller.
	 */
	Verdict.Failure refuse(Reply reply, Problem problem) {
		return (Verdict.Failure) record(reply, () -> this.guard.checker().refuse(reply, List.of(problem)));
	}

	private Verdict record(Reply reply, Supplier<Verdict> judgement) {
		long start = System.nanoTime();
		Verdict verdict;
		try {
			verdict = CurrentInvocation.callWith(reply.exchange().requestParams().invocationContext(), judgement);
		}
		catch (RuntimeException | Error ex) {
			// LangChain4j lets an Error pass without ending the call.
			throw new OutputGuardrailException("The guardrail of " + this.site + " threw " + ex.getClass().getName(),
					ex);
		}
		this.caller.checked(reply.exchange(), this.guard.resultOf(reply.text(), verdict),
				Duration.ofNanos(System.nanoTime() - start));
		return verdict;
	}

	void accept(Verdict.Accepted verdict) {
		this.accepted = verdict;
		this.watches.forEach((watch) -> watch.accepted(verdict.repaired()));
	}

	/**
	 * Returns the latest accepted reply. A model call after it is a reprompt by one of
	 * the user's own guardrails.
	 */
	public Verdict.@Nullable Accepted accepted() {
		return this.accepted;
	}

	public void reject(String reply, Verdict.Failure verdict, @Nullable TokenUsage usage) {
		this.rejections.add(new Guard.Rejection(reply, verdict.problems()));
		this.watches.forEach((watch) -> watch.rejected(verdict.problems(), usage));
		logger.debug("{}: reply {} of at most {} was rejected: {}", this.site, this.rejections.size(),
				this.guard.settings().maxAttempts(), verdict.problems());
	}

	boolean isRetrying() {
		return !this.rejections.isEmpty();
	}

	/**
	 * Returns whether the last reply held JSON, and was the same as the one before it.
	 */
	boolean isRepeating() {
		int count = this.rejections.size();
		Guard.Rejection last = this.rejections.get(count - 1);
		return count > 1 && last.equals(this.rejections.get(count - 2))
				&& last.problems().stream().noneMatch((problem) -> problem.kind() == Problem.Kind.NO_JSON);
	}

	boolean allowsAnother() {
		return attemptsLeft() > 0 && !this.policy.isOverBudget(this.spent);
	}

	int attemptsLeft() {
		return this.guard.settings().maxAttempts() - this.rejections.size();
	}

	/**
	 * Returns the exception that ends the call, after its last reply has been rejected.
	 */
	public OutputGuardrailException failure(Verdict.Failure last) {
		int count = this.rejections.size();
		Throwable cause = this.guard.cause(last, this.rejections, this.spent);
		OutputGuardrailResult result = this.guard.resultOf(this.rejections.get(count - 1).reply(), last);
		Throwable own = result.getFirstFailureException();
		if (own != null && !(own instanceof ProblemSource)) {
			cause.initCause(own);
		}
		return new OutputGuardrailException("%s. %s got no valid %s in %d %s%s. Last problems: %s".formatted(
				last.message(), this.site, this.guard.output().typeName(), count, (count == 1) ? "attempt" : "attempts",
				(attemptsLeft() > 0 && this.policy.isOverBudget(this.spent)) ? ", which used up its token budget" : "",
				cause.getMessage()), cause, result);
	}

	public boolean hasEnded() {
		return this.ended.isDone();
	}

	@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the action.
	public void whenCancelled(Runnable action) {
		this.ended.thenAccept((outcome) -> {
			if (outcome == CallObserver.Outcome.CANCELLED) {
				action.run();
			}
		});
	}

	public void end(CallObserver.Outcome outcome, @Nullable Throwable error) {
		if (this.ended.complete(outcome)) {
			this.watches.forEach((watch) -> watch.ended(outcome, error));
		}
	}

}
