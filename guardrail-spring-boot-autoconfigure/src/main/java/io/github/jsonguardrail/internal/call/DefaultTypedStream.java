package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.problem.Problem;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * A streamed call that has not started yet, on a plain model or in an AI service.
 *
 * @param <T> the output type
 */
public final class DefaultTypedStream<T> implements TypedStream<T> {

	private final Previews<T> previews = new Previews<>();

	private final AtomicBoolean started = new AtomicBoolean();

	private final Launcher launcher;

	public DefaultTypedStream(Launcher launcher) {
		this.launcher = launcher;
	}

	@Override
	public TypedStream<T> onPreview(Consumer<? super T> listener) {
		this.previews.onPreview(ensureNotNull(listener, "listener"));
		return this;
	}

	@Override
	public TypedStream<T> onRetry(Consumer<List<Problem>> listener) {
		this.previews.onRetry(ensureNotNull(listener, "listener"));
		return this;
	}

	@Override
	public TypedStream<T> onRejected(Consumer<InvalidReplyException.Attempt> listener) {
		this.previews.onRejected(ensureNotNull(listener, "listener"));
		return this;
	}

	@Override
	@SuppressWarnings("unchecked") // The pipeline gives only a T.
	public CompletableFuture<T> start() {
		if (this.started.getAndSet(true)) {
			throw new IllegalStateException("A TypedStream can be started only once");
		}
		CompletableFuture<Object> value = new CompletableFuture<>();
		try {
			return (CompletableFuture<T>) new CallFuture<>(value, this.launcher.launch(this.previews, value));
		}
		catch (Throwable ex) {
			return CompletableFuture.failedFuture(ex);
		}
	}

	@FunctionalInterface
	public interface Launcher {

		/**
		 * Makes the call, which must have ended by the time that it completes the value.
		 * @return what cancels it, unless it has ended
		 */
		Runnable launch(Previews<?> previews, CompletableFuture<Object> value);

	}

}
