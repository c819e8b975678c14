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
@SuppressWarnings("unchecked") // The subclass is an S, and the checker gives only a T.
public abstract class PreviewedCall<T, S> {

	private final Previews<T> previews = new Previews<>();

	private final AtomicBoolean started = new AtomicBoolean();

	private final Launcher launcher;

	protected PreviewedCall(Launcher launcher) {
		this.launcher = launcher;
	}

	public S onPreview(Consumer<? super T> listener) {
		this.previews.previewListeners.add(ensureNotNull(listener, "listener"));
		return (S) this;
	}

	public S onRetry(Consumer<List<Problem>> listener) {
		this.previews.retryListeners.add(ensureNotNull(listener, "listener"));
		return (S) this;
	}

	@SuppressWarnings("FutureReturnValueIgnored")
	public CompletableFuture<T> start() {
		if (this.started.getAndSet(true)) {
			throw new IllegalStateException("A TypedStream can be started only once");
		}
		CompletableFuture<Object> value = new CompletableFuture<>();
		try {
			Runnable cancel = this.launcher.launch(this.previews, value);
			value.whenComplete((result, error) -> cancel.run());
		}
		catch (RuntimeException ex) {
			value.completeExceptionally(ex);
		}
		return (CompletableFuture<T>) value;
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
