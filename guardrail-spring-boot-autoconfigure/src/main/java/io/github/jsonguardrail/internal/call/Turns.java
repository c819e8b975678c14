package io.github.jsonguardrail.internal.call;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;

/**
 * Lets work go ahead one piece at a time, in the order of arrival. Unlike a lock, it is
 * waited for with a future, and any thread may end a turn.
 */
public final class Turns {

	private final Queue<CompletableFuture<Void>> waiting = new ArrayDeque<>(0);

	/** Counts the turns that have ended and are yet to be passed on. */
	private final AtomicInteger ended = new AtomicInteger();

	private boolean taken;

	/** Returns a future that completes when it is the caller's turn. */
	public synchronized CompletableFuture<Void> take() {
		if (!this.taken) {
			this.taken = true;
			return CompletableFuture.completedFuture(null);
		}
		CompletableFuture<Void> turn = new CompletableFuture<>();
		this.waiting.add(turn);
		return turn;
	}

	/** Does the work of a turn that has come, and ends the turn with that work. */
	public <R> CompletableFuture<R> endAfter(Supplier<CompletableFuture<R>> work) {
		try {
			return work.get().whenComplete((result, error) -> end());
		}
		catch (Throwable ex) {
			end();
			throw ex;
		}
	}

	/**
	 * Ends the current turn. The next one may end before this method returns, and is then
	 * passed on by the loop here, so that the stack does not grow with the queue.
	 */
	public void end() {
		if (this.ended.getAndIncrement() > 0) {
			return;
		}
		do {
			CompletableFuture<Void> next = next();
			if (next != null) {
				next.complete(null);
			}
		}
		while (this.ended.decrementAndGet() > 0);
	}

	private synchronized @Nullable CompletableFuture<Void> next() {
		this.taken = !this.waiting.isEmpty();
		return this.waiting.poll();
	}

}
