package io.github.jsonguardrail.internal.service;

import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolService;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.tool.ToolResults;
import org.jspecify.annotations.Nullable;

/**
 * Wraps the user's code that LangChain4j calls around a tool, so that a fatal error from
 * it ends the call, and so that an action is rolled back only once.
 *
 * @param calls the service's calls in progress
 */
record ToolHandlers(InvocationTracker calls) {

	/**
	 * The default error handlers stay unset, since they differ with the way of calling.
	 */
	void install(ToolServiceParts parts) {
		ToolService service = parts.service();
		if (service.hasExplicitArgumentsErrorHandler()) {
			ToolArgumentsErrorHandler handler = service.argumentsErrorHandler();
			service.argumentsErrorHandler(
					(error, context) -> within(context.invocationContext(), () -> handler.handle(error, context)));
		}
		if (service.hasExplicitExecutionErrorHandler()) {
			ToolExecutionErrorHandler handler = service.executionErrorHandler();
			service.executionErrorHandler(
					(error, context) -> within(context.invocationContext(), () -> handler.handle(error, context)));
		}
		service
			.beforeToolExecution(guardListener(service.beforeToolExecution(), BeforeToolExecution::invocationContext));
		service.afterToolExecution(guardListener(service.afterToolExecution(), ToolExecution::invocationContext));
		parts.compensations().replaceAll((tool, action) -> oncePerRun(withCheckedValues(service, tool, action)));
	}

	private BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> withCheckedValues(ToolService service,
			String tool, BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> compensation) {
		return (execution, invocation) -> {
			CompletableFuture<Void> undone = (service.toolExecutors().get(tool) instanceof GuardedToolExecutor guarded)
					? this.calls.tools().dispatcher().compensate(guarded.tool(), execution, invocation) : null;
			return (undone != null) ? undone : compensation.apply(execution, invocation);
		};
	}

	/**
	 * LangChain4j takes the result of a replay for a second run, and would roll the
	 * action back twice. A workflow rolls back after the call has ended, and by then
	 * knows the real run too. A held call has not run at all.
	 */
	private BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> oncePerRun(
			BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> compensation) {
		return (execution, invocation) -> {
			CallRecord call = this.calls.recordOf(invocation.invocationId());
			boolean due = !ToolResults.isHeld(execution.attributes()) && ((call != null)
					? call.runs().rollBack(execution.request()) : !ToolResults.isReplayed(execution));
			return due ? compensation.apply(execution, invocation) : CompletableFuture.completedFuture(null);
		};
	}

	private <E> @Nullable Consumer<E> guardListener(@Nullable Consumer<E> listener,
			Function<E, InvocationContext> invocation) {
		return (listener == null) ? null : (event) -> within(invocation.apply(event), () -> {
			listener.accept(event);
			return event;
		});
	}

	private <R> R within(InvocationContext invocation, Supplier<R> usersCode) {
		return this.calls.endingOnFatalError(invocation.invocationId(), usersCode);
	}

}
