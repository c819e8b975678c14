package io.github.jsonguardrail.internal.loop;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

import io.github.jsonguardrail.internal.output.OutputType;
import io.github.jsonguardrail.internal.preview.PreviewReader;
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

	final List<Consumer<? super T>> previewListeners = new CopyOnWriteArrayList<>();

	final List<Consumer<List<Problem>>> retryListeners = new CopyOnWriteArrayList<>();

	private @Nullable PreviewReader<T> reader;

	private boolean shown;

	private boolean warned;

	/**
	 * Starts on a new reply.
	 */
	void begin(Step.Send<?> step, OutputType<?> output) {
		if (this.shown || !step.problems().isEmpty()) {
			this.retryListeners.forEach((listener) -> tell(listener, step.problems()));
		}
		this.shown = false;
		this.reader = (step.asked() != null && !this.previewListeners.isEmpty())
				? new PreviewReader<>(output.bound(), output.settings().reading(), step.asked()) : null;
	}

	void append(String text) {
		T preview = (this.reader != null) ? this.reader.append(text) : null;
		if (preview != null) {
			this.shown = true;
			this.previewListeners.forEach((listener) -> tell(listener, preview));
		}
	}

	private <V> void tell(Consumer<? super V> listener, V value) {
		try {
			listener.accept(value);
		}
		catch (RuntimeException | Error ex) {
			// It would most likely throw again for each preview.
			logger.atLevel(this.warned ? Level.DEBUG : Level.WARN)
				.setCause(ex)
				.log("A listener of a TypedStream threw an exception");
			this.warned = true;
		}
	}

}
