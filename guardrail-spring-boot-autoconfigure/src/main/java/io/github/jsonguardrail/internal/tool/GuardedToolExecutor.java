package io.github.jsonguardrail.internal.tool;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;

/**
 * Stands in for a tool's executor. Every way of calling a service reaches its tools
 * through here, also a stream that starts a tool before the reply has ended.
 *
 * @param executor the tool's own executor
 * @param calls the service's calls in progress
 */
record GuardedToolExecutor(ToolExecutor executor, ServiceCalls calls) implements ToolExecutor {

	@Override
	public String execute(ToolExecutionRequest request, Object memoryId) {
		return this.executor.execute(request, memoryId);
	}

	@Override
	public ToolExecutionResult executeWithContext(ToolExecutionRequest request, InvocationContext context) {
		return this.calls.endingOnFatalError(context.invocationId(),
				() -> answer(request, context,
						(target) -> CompletableFuture.completedFuture(target.executeWithContext(request, context)))
					.join());
	}

	@Override
	public CompletableFuture<ToolExecutionResult> executeAsync(ToolExecutionRequest request,
			InvocationContext context) {
		return answer(request, context, (target) -> target.executeAsync(request, context));
	}

	private CompletableFuture<ToolExecutionResult> answer(ToolExecutionRequest request, InvocationContext context,
			Function<ToolExecutor, CompletableFuture<ToolExecutionResult>> start) {
		ToolLedger ledger = this.calls.ledger(context.invocationId());
		if (ledger == null) {
			return start.apply(this.executor);
		}
		ToolExecutionResult earlier = ledger.replay(request.name(), request.arguments());
		return (earlier != null) ? CompletableFuture.completedFuture(earlier)
				: ledger.runs().record(request, request.arguments(), () -> start.apply(this.executor));
	}

}
