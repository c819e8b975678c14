package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.internal.Utils;
import dev.langchain4j.invocation.CapturedContextSupport;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.ToolCall;
import io.github.jsonguardrail.ToolCallEvent.Kind;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.ToolRun;
import io.github.jsonguardrail.internal.call.Turns;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.problem.Problem;

/**
 * Answers one tool call of the model's. The call waits for its turn if a rule sees it or
 * it may be held, is bound, and is answered at once if it repeats an action. Otherwise it
 * is checked, and then runs or is held for a person.
 *
 * @param dispatcher what knows the service's settings, rules and observers
 * @param call the service call
 * @param request the model's call
 * @param context LangChain4j's context of the service call
 * @param blocking whether the thread may wait. The futures are then complete when they
 * are returned, and what the tool throws is thrown on.
 */
record ToolCallHandler(ToolDispatcher dispatcher, CallRecord call, ToolExecutionRequest request,
		InvocationContext context, boolean blocking) {

	private static final Problem MAYBE_CUT = new Problem("$", Problem.Kind.TRUNCATED,
			"the reply reached its token limit before these arguments were complete; send them whole");

	/** Runs a tool that has no checks, unless the call repeats an action. */
	CompletableFuture<ToolExecutionResult> runUnchecked(ToolExecutor executor, Supplier<@Nullable Object> values) {
		Action action = unlessReadOnly(() -> Objects.requireNonNullElseGet(values.get(), this::plainArguments));
		return unlessReplayed(action, () -> run(executor, null, action, null));
	}

	private Object plainArguments() {
		String json = this.request.arguments();
		return Utils.isNullOrBlank(json) ? Map.of() : ArgumentsJson.toMap(json);
	}

	CompletableFuture<ToolExecutionResult> checkAndRun(CheckedTool checked, @Nullable HoldableTool holdable) {
		if (holdable != null && Boolean.TRUE.equals(safely(() -> this.dispatcher.mayHold(holdable)))) {
			return inTurn(() -> bind(checked, holdable));
		}
		Boolean ruled = safely(() -> this.dispatcher.isSeenByRule(this.request.name()));
		return Boolean.TRUE.equals(ruled) ? inTurn(() -> bind(checked, null)) : bind(checked, null);
	}

	/**
	 * Keeps the next call from being checked until this one has ended. A rule may count
	 * what earlier calls have done, and an equal call must find this one held.
	 */
	private CompletableFuture<ToolExecutionResult> inTurn(Supplier<CompletableFuture<ToolExecutionResult>> work) {
		Turns turns = this.call.ruledCalls();
		return turns.endAfter(() -> after(turns.take(), work));
	}

	private CompletableFuture<ToolExecutionResult> bind(CheckedTool checked, @Nullable HoldableTool holdable) {
		Verdict bound = safely(() -> checked.bind(read(checked.description()), this.context));
		if (bound == null) {
			return ToolResults.notRun();
		}
		if (!(bound instanceof Accepted arguments)) {
			return check(checked, bound, null, null);
		}
		// Repeats come before the rules, which may reject an action that is already done.
		Action action = unlessReadOnly(() -> checked.argumentsOf(arguments));
		Holding holding = (holdable != null)
				? new Holding(this, holdable,
						(action != null) ? action : Action.of(this.request, () -> checked.argumentsOf(arguments)))
				: null;
		return unlessReplayed(action, () -> {
			ToolExecutionResult pending = (holding != null) ? holding.answerIfPending(arguments) : null;
			return (pending != null) ? CompletableFuture.completedFuture(pending)
					: check(checked, bound, action, holding);
		});
	}

	/**
	 * Some providers close the JSON of arguments that were cut at the token limit. It
	 * then looks whole, though optional arguments may be lost, so such a call is
	 * rejected.
	 */
	private Verdict read(ToolDescription description) {
		Verdict read = description.read(this.request.arguments());
		return (read instanceof Accepted arguments && this.call.rounds().endsCutReply(this.request)
				&& description.hasMoreArgumentsThan(arguments.json())) ? Verdict.rejected(List.of(MAYBE_CUT)) : read;
	}

	private @Nullable Action unlessReadOnly(Supplier<Object> bound) {
		return this.dispatcher.isReadOnly(this.request.name()) ? null : Action.of(this.request, bound);
	}

	/**
	 * Answers with the result of an earlier run that has a replay. If that run is still
	 * in flight, the call waits for it, and goes ahead if it fails.
	 */
	private CompletableFuture<ToolExecutionResult> unlessReplayed(@Nullable Action action,
			Supplier<CompletableFuture<ToolExecutionResult>> otherwise) {
		ToolRun earlier = (action != null) ? this.call.runs().useReplay(action, this.request) : null;
		if (earlier == null) {
			return otherwise.get();
		}
		return after(earlier.result(), () -> {
			ToolRun.Result effect = earlier.effect();
			if (effect == null) {
				return unlessReplayed(action, otherwise);
			}
			publish(Kind.REPEATED, this.request.arguments(), null, List.of());
			return CompletableFuture.completedFuture(ToolResults.replayed(effect));
		});
	}

	/** Where the call cannot be held, a rule's doubt rejects it. */
	private CompletableFuture<ToolExecutionResult> check(CheckedTool checked, Verdict bound, @Nullable Action action,
			@Nullable Holding holding) {
		Verdict verdict = safely(() -> {
			Verdict reviewed = checked.description()
				.pipeline()
				.review(bound, this.call.input().forTool(), holding != null);
			if (holding != null && holding.isNeededFor(reviewed)) {
				this.dispatcher.reportHeld(this.call, this.request.name());
			}
			else {
				this.dispatcher.report(this.call, this.request.name(), reviewed.problems());
			}
			return reviewed;
		});
		if (verdict == null || !this.call.runs().mayStart(this.request)) {
			return ToolResults.notRun();
		}
		if (!(verdict instanceof Accepted accepted)) {
			publish(Kind.REJECTED, this.request.arguments(), null, verdict.problems());
			return CompletableFuture.completedFuture(ToolResults
				.error(checked.description().reject(this.request, verdict.problems()).noteIn(this.call)));
		}
		if (holding != null && holding.isNeededFor(accepted)) {
			return CompletableFuture.completedFuture(holding.hold(accepted));
		}
		return run(checked.executorFor(accepted), checked.callOf(accepted), action, accepted.json());
	}

	void publish(Kind kind, @Nullable String arguments, @Nullable String actionId, List<Problem> problems) {
		this.dispatcher.publish(kind, this.call, this.request.name(), arguments, actionId, problems);
	}

	/**
	 * Runs a step of the check. An exception from a rule or a validator ends the service
	 * call. Thrown from here, it would pass for the tool's own, and LangChain4j might
	 * show it to the model and go on.
	 * @return the step's result, or null where the tool is not to run
	 */
	private <R> @Nullable R safely(Supplier<R> step) {
		try {
			return (this.call.runs().mayStart(this.request) && !this.call.rounds().hasFailed()) ? step.get() : null;
		}
		catch (Throwable ex) {
			this.call.rounds()
				.fail((ex instanceof UncheckableToolException unusable) ? unusable : new OutputGuardrailException(
						"The check of the tool '" + this.request.name() + "' threw " + ex.getClass().getName(), ex));
			return null;
		}
	}

	/**
	 * Runs a tool. What it throws is thrown on as it is, for LangChain4j's error
	 * handlers.
	 * @param json the checked arguments, or null where the tool has no checks
	 */
	private CompletableFuture<ToolExecutionResult> run(ToolExecutor executor, @Nullable ToolCall accepted,
			@Nullable Action action, @Nullable String json) {
		ToolRun run = new ToolRun(this.request, accepted, null);
		if (this.call.rounds().hasFailed() || !this.call.runs().start(run, action)) {
			return ToolResults.notRun();
		}
		try {
			if (json != null) {
				publish(Kind.ACCEPTED, json, null, List.of());
			}
			CompletableFuture<ToolExecutionResult> running = this.blocking
					? CompletableFuture.completedFuture(executor.executeWithContext(this.request, this.context))
					: executor.executeAsync(this.request, this.context);
			return running.whenComplete((result, error) -> run.result()
				.complete((error != null) ? ToolResults.of(error) : (result != null) ? ToolResults.of(result) : null));
		}
		catch (Throwable ex) {
			run.result().complete(ToolResults.of(ex));
			throw ex;
		}
	}

	/**
	 * Goes on once another tool call has ended. That may happen on a client's own thread,
	 * where a tool must not run, so an asynchronous call goes back to the tools'
	 * executor.
	 */
	private CompletableFuture<ToolExecutionResult> after(CompletableFuture<?> other,
			Supplier<CompletableFuture<ToolExecutionResult>> next) {
		if (this.blocking || other.isDone()) {
			other.join();
			return next.get();
		}
		return other.thenComposeAsync((ended) -> CurrentInvocation.callWith(this.context, next),
				CapturedContextSupport.restoringIn(this.dispatcher.executor(), this.context));
	}

}
