package io.github.jsonguardrail.internal.call;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

import dev.langchain4j.model.chat.response.ChatResponse;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the loop's steps where replies arrive by callback. Whatever is thrown there
 * ends the call, since it would otherwise be lost in the model's thread.
 *
 * @param <M> the kind of model
 */
abstract class CallbackTransport<M> {

	final GuardedAnswer call;

	final AttemptLoop<M> loop;

	/** Counts the request that is being sent, and the one that waits for it. */
	private final AtomicInteger unsent = new AtomicInteger();

	private final AtomicBoolean aborted = new AtomicBoolean();

	private volatile Step.@Nullable Send<M> next;

	CallbackTransport(GuardedAnswer call, AttemptLoop<M> loop) {
		this.call = call;
		this.loop = loop;
	}

	/** Asks the loop for its next step, and carries that out. */
	final void obey(Supplier<Step<M>> decision) {
		orAbort(() -> {
			Step<M> step = decision.get();
			this.call.caller().awaitsModel(step instanceof Step.Send);
			if (step instanceof Step.Send<M> send) {
				enqueue(send);
			}
			else if (step instanceof Step.Deliver<M> deliver) {
				deliver(deliver.response());
			}
			else {
				abort(((Step.Fail<M>) step).error());
			}
		});
	}

	/**
	 * A model may answer before its method returns. The next request then waits for that
	 * return, so that the stack does not grow with the attempts.
	 */
	private void enqueue(Step.Send<M> send) {
		this.next = send;
		if (this.unsent.getAndIncrement() > 0) {
			return;
		}
		do {
			Step.Send<M> current = Objects.requireNonNull(this.next);
			orAbort(() -> this.call.send(() -> {
				send(current);
				return current;
			}));
		}
		while (this.unsent.decrementAndGet() > 0);
	}

	private void orAbort(Runnable action) {
		try {
			action.run();
		}
		catch (Throwable ex) {
			abort(ex);
		}
	}

	/** Ends the call with an error. The caller is told of the first error only. */
	final void abort(Throwable error) {
		if (!this.aborted.getAndSet(true)) {
			this.call.caller().awaitsModel(false);
			fail(error);
		}
	}

	abstract void send(Step.Send<M> step);

	abstract void deliver(ChatResponse response);

	abstract void fail(Throwable error);

}
