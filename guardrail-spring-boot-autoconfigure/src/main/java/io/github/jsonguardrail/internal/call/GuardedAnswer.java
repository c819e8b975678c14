package io.github.jsonguardrail.internal.call;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.CallSite;
import io.github.jsonguardrail.internal.guard.Decision;
import io.github.jsonguardrail.internal.guard.DeclaredPaths;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardrailResults;
import io.github.jsonguardrail.internal.guard.Rejection;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.RetrySettings;
import io.github.jsonguardrail.internal.guard.ReviewSettings;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.internal.guard.examples.ShownExamples;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The answer of one call, while it is being asked for. It has the guard judge each reply,
 * notes the verdicts in the call's {@link CallRecord}, and tells its caller and
 * observers.
 */
public final class GuardedAnswer {

	/** This logger quotes replies, so it has a name under which it can be set apart. */
	private static final Logger logger = LoggerFactory.getLogger("io.github.jsonguardrail.replies");

	private final Guard declared;

	/** The declared guard, with the schema of the current request if that has one. */
	private volatile Guard guard;

	private final CallSite site;

	private final Caller caller;

	private final CallRecord record;

	private final Watches watches;

	private volatile @Nullable Previews<?> previews;

	private volatile @Nullable ShownExamples examples;

	public GuardedAnswer(Guard guard, CallSite site, Caller caller, CallRecord record) {
		this.declared = guard;
		this.guard = guard;
		this.site = site;
		this.caller = caller;
		this.record = record;
		this.watches = Watches.start(guard.observers(), site);
	}

	public Guard guard() {
		return this.guard;
	}

	/**
	 * Has the replies to a request checked against the schema of its own response format.
	 */
	void useSchemaOf(ChatRequest request) {
		this.guard = this.declared.forRequest(request);
	}

	/**
	 * Returns the examples that the model is shown. They are picked once, and stay the
	 * same for each request of the call.
	 */
	ShownExamples examples() {
		ShownExamples picked = this.examples;
		if (picked == null) {
			picked = this.guard.examplesFor(this.record.input());
			this.examples = picked;
		}
		return picked;
	}

	RetrySettings retry() {
		return this.guard.settings().retry();
	}

	ReviewSettings review() {
		return this.guard.settings().review();
	}

	CallSite site() {
		return this.site;
	}

	Caller caller() {
		return this.caller;
	}

	public CallRecord record() {
		return this.record;
	}

	public Attempts attempts() {
		return this.record.attempts();
	}

	/**
	 * Returns the watch through which observers follow the call. It has no reference to
	 * the call, so whoever holds it does not keep the call in memory.
	 */
	public CallObserver.Watch watches() {
		return this.watches;
	}

	/** Lets listeners follow the call's replies as they come. */
	public void show(Previews<?> listeners) {
		this.previews = listeners;
	}

	/** Returns the listeners of a {@code TypedStream}, or null for any other call. */
	@Nullable Previews<?> previews() {
		return this.previews;
	}

	/**
	 * Calls the model as part of this call, on whatever thread the last reply came in.
	 */
	public <R> R send(Supplier<R> modelCall) {
		Supplier<R> scoped = () -> CurrentInvocation.callWith(this.caller.parameters().invocationContext(), modelCall);
		return this.watches.aroundModel(scoped).get();
	}

	/** Judges a reply, and tells the caller. */
	public Decision judge(Reply reply) {
		return report(reply, () -> this.guard.judge(reply, this.record.input()));
	}

	/** Rejects a reply for problems that the loop has found, and tells the caller. */
	public Rejection reject(Reply reply, List<Problem> problems) {
		return report(reply, () -> this.guard.reject(reply, Verdict.rejected(problems)));
	}

	/**
	 * Returns a rejected answer with its problems as doubts, or null where it cannot be
	 * delivered so.
	 */
	public @Nullable Accepted withDoubts(Rejection rejection) {
		return this.guard.acceptsDoubts() ? rejection.withDoubts() : null;
	}

	private <D extends Decision> D report(Reply reply, Supplier<D> judgement) {
		long start = System.nanoTime();
		D decision;
		try {
			decision = CurrentInvocation.callWith(reply.exchange().requestParams().invocationContext(), judgement);
		}
		catch (Throwable ex) {
			// Kotlin and Lombok throw checked exceptions where none is declared.
			if (ex instanceof InterruptedException) {
				Thread.currentThread().interrupt();
			}
			throw new OutputGuardrailException("The guardrail of " + this.site + " threw " + ex.getClass().getName(),
					ex);
		}
		this.caller.checked(reply.exchange(), GuardrailResults.of(reply.message(), decision, this.guard),
				Duration.ofNanos(System.nanoTime() - start));
		return decision;
	}

	/** Counts a reply as accepted, and makes it the call's answer. */
	public void accept(Accepted verdict) {
		takeAsAnswer(verdict);
		this.watches.accepted(verdict.repaired());
	}

	/**
	 * Makes a verdict the call's answer without counting its reply, which has been
	 * counted already.
	 */
	public void takeAsAnswer(Accepted verdict) {
		List<Problem> ofTools = this.guard.acceptsDoubts() ? this.record.rounds().doubts() : List.of();
		ShownExamples shown = Objects.requireNonNullElse(this.examples, ShownExamples.NONE);
		attempts().accept(verdict.withDoubts(ofTools).withExamples(shown.toList()));
	}

	/**
	 * Makes what a guardrail of the user's made of the answer the call's answer. No
	 * sample is taken of it, so the doubts from the first answer's samples are kept.
	 * @throws OutputGuardrailException if it has doubts that the caller cannot see
	 */
	public Accepted takeRewritten(Reply reply, Accepted rewritten) {
		Accepted earlier = accepted();
		Accepted verdict = new ConfidenceReview(this.guard).carryOver(rewritten, earlier);
		if (earlier != null) {
			verdict = verdict.withModel(earlier.model()).withDoubts(earlier.doubtsOf(Problem.Kind.DISAGREEMENT));
		}
		if (!this.guard.acceptsDoubts() && !verdict.doubts().isEmpty()) {
			throw failForDoubts(reply, verdict.doubts());
		}
		takeAsAnswer(verdict);
		return Objects.requireNonNull(accepted());
	}

	/**
	 * Tells the observers how sure the model was of an answer, whether or not that then
	 * reaches the caller.
	 */
	void noteConfidenceOf(Accepted answer) {
		Double whole = answer.confidence().get("$");
		if (whole != null) {
			this.watches.rated(whole);
		}
	}

	/** Counts a further sample of an answer. It is no attempt, however it turned out. */
	void countSample(Decision decision, @Nullable TokenUsage usage) {
		if (decision instanceof Accepted accepted) {
			this.watches.accepted(accepted.repaired());
		}
		else if (decision instanceof Rejection rejection) {
			this.watches.rejected(tagsOf(rejection.problems()), usage);
			logger.debug("{}: a sample was rejected: {}", this.site, rejection.problems());
		}
	}

	private List<CallObserver.ProblemTags> tagsOf(List<Problem> problems) {
		// Only the declared type's properties become tags, since the schemas of
		// requests may name any number of others.
		Shape shape = this.declared.bound().shape();
		return problems.stream()
			.map((problem) -> new CallObserver.ProblemTags(problem.kind(), DeclaredPaths.of(problem.path(), shape)))
			.toList();
	}

	/** Returns the verdict on the latest accepted reply, if there is one. */
	public @Nullable Accepted accepted() {
		return attempts().accepted();
	}

	/** Counts a rejected reply as an attempt, after which the model may go again. */
	public void countRejected(String reply, Rejection rejection, @Nullable TokenUsage usage) {
		attempts().reject(reply, rejection.verdict());
		if (this.previews != null) {
			this.previews.rejected(reply, rejection.problems());
		}
		this.record.replyGivenUp();
		this.watches.rejected(tagsOf(rejection.problems()), usage);
		logger.debug("{}: reply {} of at most {} was rejected: {}", this.site, attempts().rejected().size(),
				this.guard.settings().maxAttempts(), rejection.problems());
	}

	/**
	 * Rejects an answer for doubts that its caller cannot see, and returns the call's
	 * failure. No reprompt follows, since nothing is known to be wrong.
	 */
	OutputGuardrailException failForDoubts(Reply reply, List<Problem> doubts) {
		Rejection rejection = reject(reply, doubts.stream().limit(Findings.LIMIT).toList());
		countRejected(reply.text(), rejection, reply.response().tokenUsage());
		return CallFailures.noValidReply(this, reply, rejection);
	}

	public boolean hasEnded() {
		return this.record.hasEnded();
	}

	public void whenCancelled(Runnable action) {
		this.record.whenCancelled(action);
	}

	/** Ends the call, unless it has ended. */
	public void end(CallObserver.Outcome outcome, @Nullable Throwable error) {
		if (this.record.end(outcome)) {
			Accepted answer = accepted();
			if (outcome == CallObserver.Outcome.SUCCESS && answer != null && !answer.doubts().isEmpty()) {
				this.watches.doubted(tagsOf(answer.doubts()));
			}
			this.watches.ended(outcome, error);
		}
	}

}
