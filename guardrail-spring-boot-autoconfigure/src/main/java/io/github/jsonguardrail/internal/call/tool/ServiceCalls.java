package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.jsonguardrail.internal.call.CallRecord;
import org.jspecify.annotations.Nullable;

/** The calls in progress on a service, as far as its tools must know them. */
public interface ServiceCalls {

	/** Returns the record of a call, or null where the call is not in progress. */
	@Nullable CallRecord recordOf(@Nullable UUID invocationId);

	/** Returns whether a call has had its last event. */
	boolean hasEnded(InvocationContext invocation);

	/** Returns the service's tools. */
	ServiceTools tools();

	/**
	 * Returns the values that LangChain4j would give an unchecked tool.
	 * @return the values, or null where the tool has no method or they do not bind
	 */
	@Nullable List<@Nullable Object> boundArguments(ToolExecutor executor, ToolExecutionRequest request,
			InvocationContext invocation);

	/**
	 * Runs code of the user's within a call, and ends the call if that throws a
	 * {@code VirtualMachineError}, such as a stack overflow. LangChain4j fires no last
	 * event for those.
	 */
	<R> R endingOnFatalError(@Nullable UUID invocationId, Supplier<R> usersCode);

}
