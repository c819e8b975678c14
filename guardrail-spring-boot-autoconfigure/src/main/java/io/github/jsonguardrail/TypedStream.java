package io.github.jsonguardrail;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

import io.github.jsonguardrail.problem.Problem;

/**
 * An answer that is on its way, with previews of it. An AI service method can return one,
 * and so does {@link JsonExtractorOutputGuardrail#stream}. Nothing is sent until
 * {@link #start()}.
 * <p>
 * Listeners run on the model's thread. An exception from one is logged, and the call goes
 * on.
 *
 * @param <T> the output type
 */
public interface TypedStream<T> {

	/**
	 * Adds a listener for the answer so far. A preview is <strong>unchecked</strong>:
	 * missing properties are null or zero, and a string may be partial. A number,
	 * constant or key never is.
	 * @param listener gets each preview, which is a new object
	 * @return this stream
	 */
	TypedStream<T> onPreview(Consumer<? super T> listener);

	/**
	 * Adds a listener for when the model starts again, so that the previews so far are
	 * void.
	 * @param listener gets the problems of the rejected reply; none where a tool call or
	 * another guardrail voided it
	 * @return this stream
	 */
	TypedStream<T> onRetry(Consumer<List<Problem>> listener);

	/**
	 * Calls the model.
	 * @return the checked value. Cancelling the future, or completing it, stops the model
	 * @throws IllegalStateException if the stream has been started before
	 */
	CompletableFuture<T> start();

}
