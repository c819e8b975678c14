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
 * LangChain4j notices only a cancellation. An adapter is the one place that sees the
 * future; it is told nothing of the call, but runs on the thread that announced it.
 */
final class ReturnedFutures implements CompletableFutureAdapter {

	/** A stack, since a retriever or a listener may call the service again. */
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
		// A call that failed at once may never have been announced.
		calls.removeIf((other) -> this.internals.hasEnded(other.invocation()));
		return future;
	}

	private record Announced(InvocationContext invocation, boolean guarded) {
	}

}
