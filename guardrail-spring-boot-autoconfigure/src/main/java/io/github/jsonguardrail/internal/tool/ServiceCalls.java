package io.github.jsonguardrail.internal.tool;

import java.util.UUID;
import java.util.function.Supplier;

import dev.langchain4j.invocation.InvocationContext;
import org.jspecify.annotations.Nullable;

/** The calls in progress on a service, as far as its tools must know them. */
public interface ServiceCalls {

	/** Returns the ledger of a call, or null where the call has ended. */
	@Nullable ToolLedger ledger(@Nullable UUID invocationId);

	/** Returns whether a call has had its last event. */
	boolean hasEnded(InvocationContext invocation);

	/**
	 * Runs code of the user's within a call, and ends the call if that throws a
	 * {@code VirtualMachineError}, such as a stack overflow. LangChain4j fires no last
	 * event for those.
	 */
	<R> R endingOnFatalError(@Nullable UUID invocationId, Supplier<R> usersCode);

}
