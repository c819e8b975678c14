package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.internal.guard.CheckedValue;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.reply.preview.PreviewReader;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Tells the listeners of one call what its replies hold so far.
 */
public final class Previews<T> {

	private static final Logger logger = LoggerFactory.getLogger(Previews.class);

	private final List<Consumer<? super T>> previewListeners = new CopyOnWriteArrayList<>();

	private final List<Consumer<List<Problem>>> retryListeners = new CopyOnWriteArrayList<>();

	private final List<Consumer<InvalidReplyException.Attempt>> rejectionListeners = new CopyOnWriteArrayList<>();

	private @Nullable PreviewReader<Object> reader;

	private boolean asChecked;

	private boolean shown;

	private boolean warned;

	void onPreview(Consumer<? super T> listener) {
		this.previewListeners.add(listener);
	}

	void onRetry(Consumer<List<Problem>> listener) {
		this.retryListeners.add(listener);
	}

	void onRejected(Consumer<InvalidReplyException.Attempt> listener) {
		this.rejectionListeners.add(listener);
	}

	void rejected(String reply, List<Problem> problems) {
		InvalidReplyException.Attempt attempt = new InvalidReplyException.Attempt(reply, problems);
		this.rejectionListeners.forEach((listener) -> tell(listener, attempt));
	}

	/**
	 * Starts on a new reply.
	 * @param problems those of the reply before it, if that was rejected
	 * @param requested the form of the answer, or null where only a part of one was asked
	 * for
	 */
	void begin(List<Problem> problems, @Nullable RequestedFormat requested, Guard guard) {
		if (this.shown || !problems.isEmpty()) {
			this.retryListeners.forEach((listener) -> tell(listener, problems));
		}
		this.shown = false;
		this.asChecked = guard.acceptsDoubts();
		this.reader = (requested != null && !this.previewListeners.isEmpty())
				? new PreviewReader<>(guard.bound(), guard.settings().reading(), requested) : null;
	}

	@SuppressWarnings("unchecked") // T is the output type, or a Checked of it.
	void append(String text) {
		Object soFar = (this.reader != null) ? this.reader.append(text) : null;
		if (soFar != null) {
			T preview = (T) (this.asChecked ? CheckedValue.of(soFar) : soFar);
			this.shown = true;
			this.previewListeners.forEach((listener) -> tell(listener, preview));
		}
	}

	private <V> void tell(Consumer<? super V> listener, V value) {
		try {
			listener.accept(value);
		}
		catch (Throwable ex) {
			// A listener that throws once tends to throw for each preview, so only the
			// first time is a warning.
			logger.atLevel(this.warned ? Level.DEBUG : Level.WARN)
				.setCause(ex)
				.log("A listener of a TypedStream threw an exception");
			this.warned = true;
		}
	}

}
