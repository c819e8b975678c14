package io.github.jsonguardrail.internal.call.tool;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.service.tool.ToolExecutor;
import org.jspecify.annotations.Nullable;

record GuardedToolExecutor(ToolExecutor executor, @Nullable CheckedTool checked, ServiceCalls calls,
		ToolEnvironment environment) implements ToolExecutor {

	static ToolExecutor unwrap(ToolExecutor executor) {
		return executor;
	}

	@Override
	public String execute(ToolExecutionRequest request, Object memoryId) {
		throw new UnsupportedOperationException();
	}

}
