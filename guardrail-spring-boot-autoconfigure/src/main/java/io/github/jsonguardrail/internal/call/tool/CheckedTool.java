package io.github.jsonguardrail.internal.call.tool;

import java.util.Collections;
import java.util.Map;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutor;

import io.github.jsonguardrail.ToolCall;
import io.github.jsonguardrail.internal.guard.Verdict;

/**
 * A tool whose calls are checked. A method and a schema differ only in how the pipeline
 * is built, and in how the checked arguments reach the tool.
 */
interface CheckedTool {

	ToolDescription description();

	/**
	 * Binds arguments that the pipeline has read.
	 * @return a verdict whose value, if it has one, is what the description's checks
	 * expect
	 */
	Verdict bind(Verdict read, InvocationContext invocation);

	/** Returns the bound arguments that the model gave, by name. */
	Map<String, Object> argumentsOf(Verdict.Accepted bound);

	/** Returns an accepted call as later rules see it. */
	default ToolCall callOf(Verdict.Accepted accepted) {
		return new ToolCall(description().name(), Collections.unmodifiableMap(argumentsOf(accepted)));
	}

	/** Returns an executor that runs the tool with exactly the accepted arguments. */
	ToolExecutor executorFor(Verdict.Accepted accepted);

}
