package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Type;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

import dev.langchain4j.spi.services.CompletableFutureAdapter;
import io.github.jsonguardrail.internal.call.CallFuture;
import io.github.jsonguardrail.internal.guard.Futures;

/**
 * Gives the caller a {@link CallFuture} in place of LangChain4j's own, which notices only
 * a cancellation, and only after the caller's own callbacks have run. A future adapter is
 * the only code that LangChain4j shows that future.
 *
 * @param calls the service's calls
 */
record ReturnedFutures(InvocationTracker calls) implements CompletableFutureAdapter {

	@Override
	public boolean canAdapt(Type type) {
		return Futures.isFuture(type);
	}

	@Override
	public CompletableFuture<?> toCompletableFuture(Object future) {
		return ((CompletionStage<?>) future).toCompletableFuture();
	}

	@Override
	public Object fromCompletableFuture(Type type, CompletableFuture<?> future) {
		return (this.calls.hasTools() || this.calls.methods().anyReturns(type))
				? new CallFuture<>(future, () -> future.cancel(true)) : future;
	}

}
