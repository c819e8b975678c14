package io.github.jsonguardrail.internal.call;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

import org.jspecify.annotations.Nullable;

/**
 * The future that a caller gets. Where the caller cancels it, or completes it as
 * {@code orTimeout} does, the call is cancelled <em>first</em>. So whoever hears of the
 * end, and perhaps asks the next question at once, finds the call over and its memory
 * whole.
 *
 * @param <T> the result
 */
public final class CallFuture<T> extends CompletableFuture<T> {

	private final AtomicBoolean endedByCaller = new AtomicBoolean();

	/** Is dropped at the end, so that a future which is kept does not keep its call. */
	private volatile @Nullable Runnable canceller;

	/**
	 * Creates the future.
	 * @param outcome what the call itself completes
	 * @param canceller what ends the call
	 */
	@SuppressWarnings("FutureReturnValueIgnored") // Every outcome reaches this future.
	public CallFuture(CompletableFuture<T> outcome, Runnable canceller) {
		this.canceller = canceller;
		outcome.whenComplete(this::relay);
	}

	private void relay(T value, @Nullable Throwable error) {
		if (this.endedByCaller.get()) {
			return;
		}
		this.canceller = null;
		if (error != null) {
			super.completeExceptionally(error);
		}
		else {
			super.complete(value);
		}
	}

	@Override
	public boolean cancel(boolean mayInterruptIfRunning) {
		return afterCancelling(() -> super.cancel(mayInterruptIfRunning));
	}

	@Override
	public boolean complete(T value) {
		return afterCancelling(() -> super.complete(value));
	}

	@Override
	public boolean completeExceptionally(Throwable error) {
		return afterCancelling(() -> super.completeExceptionally(error));
	}

	private boolean afterCancelling(BooleanSupplier completion) {
		Runnable cancel = this.canceller;
		boolean completed;
		try {
			if (!this.endedByCaller.getAndSet(true) && cancel != null) {
				cancel.run();
			}
		}
		finally {
			this.canceller = null;
			completed = completion.getAsBoolean();
		}
		return completed;
	}

}
