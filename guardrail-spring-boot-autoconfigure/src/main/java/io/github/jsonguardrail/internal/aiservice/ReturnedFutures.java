package io.github.jsonguardrail.internal.aiservice;

import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.spi.services.CompletableFutureAdapter;
import io.github.jsonguardrail.internal.output.Futures;

/**
 * Ends a guarded call whose future was completed from outside, as by {@code orTimeout}.
 * LangChain4j notices only a cancellation.
 * <p>
 * A future adapter is the only code that LangChain4j shows the caller's future. It gets
 * no invocation, and runs where LangChain4j has cleared its own current one. All that
 * links it to the call is the thread, on which the started event has just fired. That is
 * why this class has a {@code ThreadLocal}. No reply or value passes through it.
 */
final class ReturnedFutures implements CompletableFutureAdapter {

	/** This is a stack, since a retriever or a listener may call the service again. */
	private final ThreadLocal<Deque<Announced>> starting = ThreadLocal.withInitial(ArrayDeque::new);

	private final ServiceInternals internals;

	ReturnedFutures(ServiceInternals internals) {
		this.internals = internals;
	}

	void started(InvocationContext invocation, boolean guarded) {
		if (invocation.methodReturnType() != null && canAdapt(invocation.methodReturnType())) {
			this.starting.get().push(new Announced(invocation, guarded));
		}
	}

	@Override
	public boolean canAdapt(Type type) {
		return Futures.isFuture(type);
	}

	@Override
	public CompletableFuture<?> toCompletableFuture(Object future) {
		return ((CompletionStage<?>) future).toCompletableFuture();
	}

	@Override
	@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the action.
	public Object fromCompletableFuture(Type type, CompletableFuture<?> future) {
		Deque<Announced> calls = this.starting.get();
		Announced call = future.isDone() ? null : calls.poll();
		if (call != null && call.guarded()) {
			future.whenComplete((value, error) -> this.internals.cancel(call.invocation()));
		}
		// A future that is already done takes nothing from the stack, since its call may
		// have failed before it was announced. If it was announced, it is removed here.
		calls.removeIf((other) -> this.internals.hasEnded(other.invocation()));
		return future;
	}

	private record Announced(InvocationContext invocation, boolean guarded) {
	}

}
