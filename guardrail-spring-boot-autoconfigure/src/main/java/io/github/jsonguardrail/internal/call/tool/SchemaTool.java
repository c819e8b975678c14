package io.github.jsonguardrail.internal.call.tool;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.jsonguardrail.internal.guard.Verdict;

/**
 * A tool that has no method, and is checked against its specification. Its own executor
 * gets the clean JSON that was checked.
 *
 * @param described gives its description, which for a provided tool is made at the first
 * call
 * @param executor its own executor
 */
record SchemaTool(Supplier<ToolDescription> described, ToolExecutor executor) implements CheckedTool {

	@Override
	public ToolDescription description() {
		return this.described.get();
	}

	@Override
	public Verdict bind(Verdict read, InvocationContext invocation) {
		return read;
	}

	@Override
	public Map<String, Object> argumentsOf(Verdict.Accepted bound) {
		return ArgumentsJson.toMap(bound.json());
	}

	@Override
	public ToolExecutor executorFor(Verdict.Accepted accepted) {
		return new WithArguments(this.executor, accepted.json());
	}

	private record WithArguments(ToolExecutor executor, String json) implements ToolExecutor {

		private ToolExecutionRequest checked(ToolExecutionRequest request) {
			return request.toBuilder().arguments(this.json).build();
		}

		@Override
		public String execute(ToolExecutionRequest request, Object memoryId) {
			return this.executor.execute(checked(request), memoryId);
		}

		@Override
		public ToolExecutionResult executeWithContext(ToolExecutionRequest request, InvocationContext context) {
			return this.executor.executeWithContext(checked(request), context);
		}

		@Override
		public CompletableFuture<ToolExecutionResult> executeAsync(ToolExecutionRequest request,
				InvocationContext context) {
			return this.executor.executeAsync(checked(request), context);
		}

	}

}
