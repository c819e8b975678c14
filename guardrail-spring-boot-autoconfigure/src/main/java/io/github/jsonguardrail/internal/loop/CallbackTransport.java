package io.github.jsonguardrail.internal.loop;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.call.CallState;
import org.jspecify.annotations.Nullable;

/**
 * Obeys the loop where replies arrive by callback. Whatever is thrown there ends the
 * call, since it would otherwise be lost in the model's thread.
 *
 * @param <M> the kind of model
 */
abstract class CallbackTransport<M> {

	final CallState call;

	final AttemptLoop<M> loop;

	/** The requests that are being sent or wait for it. */
	private final AtomicInteger unsent = new AtomicInteger();

	private final AtomicBoolean aborted = new AtomicBoolean();

	private volatile Step.@Nullable Send<M> next;

	CallbackTransport(CallState call, AttemptLoop<M> loop) {
		this.call = call;
		this.loop = loop;
	}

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
				throw ((Step.Fail<M>) step).error();
			}
		});
	}

	/**
	 * A model may answer before its method returns. The next request then waits for that
	 * return, so that the stack does not grow with the attempts.
	 */
	private void enqueue(Step.Send<M> send) {
		this.next = send;
		for (boolean due = this.unsent.getAndIncrement() == 0; due; due = this.unsent.decrementAndGet() > 0) {
			Step.Send<M> current = Objects.requireNonNull(this.next);
			orAbort(() -> this.call.send(() -> {
				send(current);
				return current;
			}));
		}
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
