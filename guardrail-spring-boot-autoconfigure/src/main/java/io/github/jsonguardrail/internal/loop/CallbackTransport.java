package io.github.jsonguardrail.internal.loop;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

import dev.langchain4j.model.chat.response.ChatResponse;
import org.jspecify.annotations.Nullable;

/**
 * Obeys the loop where replies arrive by callback. Whatever is thrown there ends the
 * call, since it would otherwise be lost in the model's thread.
 *
 * @param <M> the kind of model
 */
abstract class CallbackTransport<M> {

	final AttemptLog log;

	final AttemptLoop<M> loop;

	/** The requests that are being sent or wait for it. */
	private final AtomicInteger unsent = new AtomicInteger();

	private volatile Step.@Nullable Send<M> next;

	CallbackTransport(AttemptLog log, AttemptLoop<M> loop) {
		this.log = log;
		this.loop = loop;
	}

	final void obey(Supplier<Step<M>> decision) {
		orAbort(() -> {
			Step<M> step = decision.get();
			this.log.caller().awaitsModel(step instanceof Step.Send);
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
			orAbort(() -> this.log.send(() -> {
				send(current);
				return current;
			}));
		}
	}

	private void orAbort(Runnable action) {
		try {
			action.run();
		}
		catch (RuntimeException | Error ex) {
			abort(ex);
		}
	}

	final void abort(Throwable error) {
		this.log.caller().awaitsModel(false);
		fail(error);
	}

	abstract void send(Step.Send<M> step);

	abstract void deliver(ChatResponse response);

	abstract void fail(Throwable error);

}
