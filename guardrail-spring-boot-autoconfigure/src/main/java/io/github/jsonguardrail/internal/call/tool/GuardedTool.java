package io.github.jsonguardrail.internal.call.tool;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * One of a service's tools, with its checks.
 *
 * @param specification what the model is shown
 * @param executor the tool's own executor
 * @param checked what checks its calls, or null where they are only kept from repeating
 * an action
 * @param holdable what holds its calls for a person, or null where none is ever held
 */
public record GuardedTool(ToolSpecification specification, ToolExecutor executor, @Nullable CheckedTool checked,
		@Nullable HoldableTool holdable) {

	GuardedTool(ToolSpecification specification, ToolExecutor executor, @Nullable CheckedTool checked) {
		this(specification, executor, checked, null);
	}

}
