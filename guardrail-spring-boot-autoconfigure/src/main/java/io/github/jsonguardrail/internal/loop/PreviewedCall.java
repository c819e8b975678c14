package io.github.jsonguardrail.internal.loop;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

import io.github.jsonguardrail.problem.Problem;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * A streamed call that has not started yet. A subclass gives it the public interface,
 * which this package cannot see.
 *
 * @param <T> the output type
 * @param <S> that interface
 */
public abstract class PreviewedCall<T, S> {

	private final Previews<T> previews = new Previews<>();

	private final AtomicBoolean started = new AtomicBoolean();

	public S onPreview(Consumer<? super T> listener) {
		this.previews.previewListeners.add(ensureNotNull(listener, "listener"));
		return self();
	}

	public S onRetry(Consumer<List<Problem>> listener) {
		this.previews.retryListeners.add(ensureNotNull(listener, "listener"));
		return self();
	}

	@SuppressWarnings({ "unchecked", "FutureReturnValueIgnored" })
	public CompletableFuture<T> start() {
		if (this.started.getAndSet(true)) {
			throw new IllegalStateException("A TypedStream can be started only once");
		}
		CompletableFuture<Object> value = new CompletableFuture<>();
		try {
			Runnable cancel = run(this.previews, value);
			value.whenComplete((result, error) -> cancel.run());
		}
		catch (RuntimeException ex) {
			value.completeExceptionally(ex);
		}
		return (CompletableFuture<T>) value;
	}

	protected abstract S self();

	/**
	 * Makes the call, which must have ended by the time that it completes the value.
	 * @return what cancels it, unless it has ended
	 */
	protected abstract Runnable run(Previews<T> listeners, CompletableFuture<Object> value);

}
