package io.github.jsonguardrail.internal.call.tool;

import java.util.concurrent.CompletableFuture;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.jsonguardrail.internal.call.CallRecord;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a tool's executor. Every way of calling a service reaches its tools
 * through here, also a stream that starts a tool before the reply has ended.
 *
 * @param executor the tool's own executor
 * @param checked what checks its calls, or null where it is only kept from repeating
 * itself
 * @param calls the service's calls in progress
 * @param environment where the rules and observers come from
 */
record GuardedToolExecutor(ToolExecutor executor, @Nullable CheckedTool checked, ServiceCalls calls,
		ToolEnvironment environment) implements ToolExecutor {

	static ToolExecutor unwrap(ToolExecutor executor) {
		return (executor instanceof GuardedToolExecutor guarded) ? guarded.executor : executor;
	}

	/** LangChain4j never calls this. Without a call in progress, no tool runs. */
	@Override
	public String execute(ToolExecutionRequest request, Object memoryId) {
		return executeWithContext(request, InvocationContext.builder().chatMemoryId(memoryId).build()).resultText();
	}

	@Override
	public ToolExecutionResult executeWithContext(ToolExecutionRequest request, InvocationContext context) {
		return this.calls.endingOnFatalError(context.invocationId(), () -> answer(request, context, true).join());
	}

	@Override
	public CompletableFuture<ToolExecutionResult> executeAsync(ToolExecutionRequest request,
			InvocationContext context) {
		return answer(request, context, false);
	}

	private CompletableFuture<ToolExecutionResult> answer(ToolExecutionRequest request, InvocationContext context,
			boolean blocking) {
		CallRecord call = this.calls.recordOf(context.invocationId());
		return (call == null || this.calls.hasEnded(context)) ? ToolCallHandler.notRun()
				: new ToolCallHandler(this, call, request, context, blocking).answer();
	}

}
