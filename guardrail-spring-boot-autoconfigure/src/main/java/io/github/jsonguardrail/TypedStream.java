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
	 * <ul>
	 * <li>A property that is missing has its declared default. A non-null Kotlin string,
	 * collection or object is empty, and a non-null Kotlin enum or date holds previews
	 * back until it arrives. A polymorphic object appears once its variant is known.</li>
	 * <li>Constructors run for each preview, so keep them free of side effects. There is
	 * no preview while one rejects the value, nor of a scalar answer, nor while only the
	 * failed elements of a list are asked for.</li>
	 * <li>An unknown property, a value that does not bind, or a slip of syntax ends the
	 * previews of that block of JSON.</li>
	 * <li>Marked reasoning is never previewed. A draft in prose is, and the next block
	 * replaces it without {@link #onRetry}.</li>
	 * <li>Past 4,096 characters, a preview comes when 1/32 of the answer is new. That
	 * keeps the time linear.</li>
	 * </ul>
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
	 * Adds a listener for each rejected reply, such as to show a model's own words where
	 * it declined to answer. Unlike {@link #onRetry}, it also gets the last one, after
	 * which the call fails or a {@link Checked} falls back on its best reply. The
	 * starter's streams implement this; by default it does nothing.
	 * @param listener gets the reply's text, which is unchecked, and its problems
	 * @return this stream
	 */
	default TypedStream<T> onRejected(Consumer<InvalidReplyException.Attempt> listener) {
		return this;
	}

	/**
	 * Calls the model.
	 * <p>
	 * LangChain4j's clients can be cancelled only from their first piece on, so the
	 * request to a server that has sent nothing stays open until then. Where a server
	 * answers at once, the JDK's HTTP client can read the whole reply on the calling
	 * thread, and this method then returns only at its end. If that matters, send each
	 * request on a thread of its own.
	 * @return the checked value. Cancelling the future, or completing it, stops the model
	 * @throws IllegalStateException if the stream has been started before
	 */
	CompletableFuture<T> start();

}
