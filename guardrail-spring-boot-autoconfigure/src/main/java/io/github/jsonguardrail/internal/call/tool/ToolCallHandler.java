package io.github.jsonguardrail.internal.call.tool;

import java.util.Collections;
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
import io.github.jsonguardrail.ToolCall;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.ToolRun;
import io.github.jsonguardrail.internal.call.Turns;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Answers one tool call of the model's. The call waits for its turn if a rule sees it, is
 * bound, uses up a hold if it has one, is checked, and runs.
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
		Action action = actionOf(() -> Objects.requireNonNullElseGet(values.get(), this::plainArguments));
		return unlessHeld(action, () -> run(executor, null, action));
	}

	private Object plainArguments() {
		String json = this.request.arguments();
		return Utils.isNullOrBlank(json) ? Map.of() : ArgumentsJson.toMap(json);
	}

	CompletableFuture<ToolExecutionResult> checkAndRun(CheckedTool checked) {
		Boolean ruled = safely(() -> this.dispatcher.isSeenByRule(this.request.name()));
		return Boolean.TRUE.equals(ruled) ? inTurn(() -> bind(checked)) : bind(checked);
	}

	/**
	 * A rule may count what earlier calls have done, so the next call is not checked
	 * until this one has ended.
	 */
	private CompletableFuture<ToolExecutionResult> inTurn(Supplier<CompletableFuture<ToolExecutionResult>> work) {
		Turns turns = this.call.ruledCalls();
		return turns.endAfter(() -> after(turns.take(), work));
	}

	private CompletableFuture<ToolExecutionResult> bind(CheckedTool checked) {
		Verdict bound = safely(() -> checked.bind(read(checked.description()), this.context));
		if (bound == null) {
			return ToolResults.notRun();
		}
		// Holds come before the rules, which may reject an action that is already done.
		Action action = (bound instanceof Accepted arguments) ? actionOf(() -> checked.argumentsOf(arguments)) : null;
		return unlessHeld(action, () -> check(checked, bound, action));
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

	private @Nullable Action actionOf(Supplier<Object> bound) {
		return this.dispatcher.isReadOnly(this.request.name()) ? null : Action.of(this.request, bound);
	}

	/**
	 * Answers with the result of an earlier run that holds the action back. If that run
	 * is still in flight, the call waits for it, and goes ahead if it fails.
	 */
	private CompletableFuture<ToolExecutionResult> unlessHeld(@Nullable Action action,
			Supplier<CompletableFuture<ToolExecutionResult>> otherwise) {
		ToolRun earlier = (action != null) ? this.call.runs().useHold(action, this.request) : null;
		if (earlier == null) {
			return otherwise.get();
		}
		return after(earlier.result(), () -> {
			ToolRun.Result effect = earlier.effect();
			return (effect != null) ? CompletableFuture.completedFuture(ToolResults.held(effect))
					: unlessHeld(action, otherwise);
		});
	}

	private CompletableFuture<ToolExecutionResult> check(CheckedTool checked, Verdict bound, @Nullable Action action) {
		Verdict verdict = safely(() -> {
			Verdict reviewed = checked.description().pipeline().review(bound, this.call.input().forTool(), false);
			this.dispatcher.report(this.call, this.request.name(), reviewed.problems());
			return reviewed;
		});
		if (verdict == null || !this.call.runs().mayStart(this.request)) {
			return ToolResults.notRun();
		}
		if (!(verdict instanceof Accepted accepted)) {
			return CompletableFuture.completedFuture(ToolResults
				.error(checked.description().reject(this.request, verdict.problems()).noteIn(this.call)));
		}
		return run(checked.executorFor(accepted),
				new ToolCall(this.request.name(), Collections.unmodifiableMap(checked.argumentsOf(accepted))), action);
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

	/** What the tool throws is thrown on as it is, for LangChain4j's error handlers. */
	private CompletableFuture<ToolExecutionResult> run(ToolExecutor executor, @Nullable ToolCall accepted,
			@Nullable Action action) {
		ToolRun run = new ToolRun(this.request, accepted);
		if (this.call.rounds().hasFailed() || !this.call.runs().start(run, action)) {
			return ToolResults.notRun();
		}
		try {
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
