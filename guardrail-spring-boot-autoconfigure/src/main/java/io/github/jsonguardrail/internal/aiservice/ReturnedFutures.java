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
 * Ends a call whose future was completed from outside, as by {@code orTimeout}.
 * LangChain4j notices only a cancellation. An adapter is the one place that sees the
 * future; it is told nothing of the call, but runs on the thread that announced it.
 */
final class ReturnedFutures implements CompletableFutureAdapter {

	/** A stack, since a retriever or a listener may call the service again. */
	private final ThreadLocal<Deque<InvocationContext>> starting = ThreadLocal.withInitial(ArrayDeque::new);

	private final ServiceInternals internals;

	ReturnedFutures(ServiceInternals internals) {
		this.internals = internals;
	}

	void started(InvocationContext invocation) {
		if (invocation.methodReturnType() != null && canAdapt(invocation.methodReturnType())) {
			this.starting.get().push(invocation);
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
		Deque<InvocationContext> calls = this.starting.get();
		InvocationContext invocation = future.isDone() ? null : calls.poll();
		if (invocation != null) {
			future.whenComplete((value, error) -> this.internals.cancel(invocation));
		}
		// A call that failed at once may never have been announced.
		calls.removeIf(this.internals::hasEnded);
		return future;
	}

}
