package io.github.jsonguardrail.internal.service;

import java.util.concurrent.CompletableFuture;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.tool.GuardedTool;
import io.github.jsonguardrail.internal.call.tool.ToolResults;

/**
 * Stands in for a tool's executor. Every way of calling a service reaches its tools
 * through here, also a stream that starts a tool before the reply has ended.
 *
 * @param tool the tool, with its own executor and its checks
 * @param calls the service's calls in progress
 */
record GuardedToolExecutor(GuardedTool tool, InvocationTracker calls) implements ToolExecutor {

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
		if (call == null || this.calls.hasEnded(context)) {
			return ToolResults.notRun();
		}
		return this.calls.tools()
			.dispatcher()
			.answer(this.tool, call, request, context, blocking,
					() -> this.calls.internals().boundArguments(this.tool.executor(), request, context));
	}

}
