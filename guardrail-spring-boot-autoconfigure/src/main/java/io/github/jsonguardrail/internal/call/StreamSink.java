package io.github.jsonguardrail.internal.call;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

import dev.langchain4j.internal.Utils;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import io.github.jsonguardrail.internal.guard.Settings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Receives one streamed reply, whether by handler or by publisher, and stops it once it
 * is too long. Text is dropped as it comes, since the complete response has all of it.
 */
public final class StreamSink implements StreamingChatResponseHandler {

	private static final Logger logger = LoggerFactory.getLogger(StreamSink.class);

	private final StreamingTransport transport;

	/**
	 * Whether the reply is a sample. None of its events is passed on, so no tool runs for
	 * it.
	 */
	private final boolean silent;

	private final int maxText;

	/**
	 * The limit on thinking and tool arguments, which a short limit on the answer does
	 * not lower.
	 */
	private final int maxOther;

	/**
	 * Whether the reply has ended. Later events are ignored, since a client can complete
	 * after an error, or go on after a cancellation.
	 */
	private final AtomicBoolean over = new AtomicBoolean();

	private volatile @Nullable Runnable canceller;

	private volatile boolean stopped;

	private long text;

	private long other;

	StreamSink(StreamingTransport transport, int maxLength, boolean silent) {
		this.transport = transport;
		this.silent = silent;
		this.maxText = maxLength;
		this.maxOther = Math.max(maxLength, Settings.DEFAULT_MAX_LENGTH);
	}

	public void cancellableBy(Runnable cancel) {
		this.canceller = cancel;
		if (this.stopped) {
			cancelQuietly(cancel);
		}
	}

	private void cancellableBy(StreamingHandle handle) {
		if (this.canceller == null) {
			cancellableBy(handle::cancel);
		}
	}

	/**
	 * Stops the model, now or as soon as it can be.
	 * @return whether the reply was still coming
	 */
	boolean stop() {
		if (this.over.getAndSet(true)) {
			return false;
		}
		this.stopped = true;
		Optional.ofNullable(this.canceller).ifPresent(StreamSink::cancelQuietly);
		return true;
	}

	/** Some clients cannot cancel. The rest of their reply is then ignored. */
	private static void cancelQuietly(Runnable cancel) {
		try {
			cancel.run();
		}
		catch (Throwable ex) {
			logger.debug("The model's stream could not be cancelled", ex);
		}
	}

	/**
	 * Counts a piece of the reply, and stops the reply if it is now too long.
	 * @return whether the piece is to be passed on
	 */
	public boolean admits(ChatModelStreamingEvent event) {
		if (event instanceof PartialResponse piece) {
			this.text += piece.text().length();
		}
		else if (event instanceof PartialThinking thinking) {
			this.other += thinking.text().length();
		}
		else if (event instanceof PartialToolCall toolCall) {
			this.other += toolCall.partialArguments().length();
		}
		if ((this.text > this.maxText || this.other > this.maxOther) && stop()) {
			this.transport.replyOverflowed((this.text > this.maxText) ? this.maxText : this.maxOther,
					this.text + this.other);
		}
		return isPassingOn();
	}

	private boolean isPassingOn() {
		return !this.silent && !this.over.get();
	}

	@Override
	public void onPartialResponse(String piece) {
		if (!Utils.isNullOrEmpty(piece) && admits(new PartialResponse(piece))) {
			passOn(() -> this.transport.textArrived(piece));
		}
	}

	@Override
	public void onPartialResponse(PartialResponse piece, PartialResponseContext context) {
		cancellableBy(context.streamingHandle());
		onPartialResponse(piece.text());
	}

	@Override
	public void onPartialThinking(PartialThinking thinking) {
		if (admits(thinking)) {
			passOn(() -> this.transport.thinkingArrived(thinking));
		}
	}

	@Override
	public void onPartialThinking(PartialThinking thinking, PartialThinkingContext context) {
		cancellableBy(context.streamingHandle());
		onPartialThinking(thinking);
	}

	@Override
	public void onPartialToolCall(PartialToolCall toolCall) {
		if (admits(toolCall)) {
			passOn(() -> this.transport.toolCallArrived(toolCall));
		}
	}

	@Override
	public void onPartialToolCall(PartialToolCall toolCall, PartialToolCallContext context) {
		cancellableBy(context.streamingHandle());
		onPartialToolCall(toolCall);
	}

	@Override
	public void onCompleteToolCall(CompleteToolCall toolCall) {
		passOn(() -> this.transport.toolCallCompleted(toolCall));
	}

	@Override
	public void onUnmappedRawEvent(Object event) {
		passOn(() -> this.transport.rawEventArrived(event));
	}

	@Override
	public void onCompleteResponse(ChatResponse response) {
		if (!this.over.getAndSet(true)) {
			this.transport.replyCompleted(response);
		}
	}

	@Override
	public void onError(Throwable error) {
		if (!this.over.getAndSet(true)) {
			this.transport.replyFailed(error);
		}
	}

	/**
	 * Hands an event to the caller. That runs code of the user's, and what it throws
	 * would be lost in the model's thread, so it stops the model and ends the call.
	 */
	private void passOn(Runnable event) {
		try {
			if (isPassingOn()) {
				event.run();
			}
		}
		catch (Throwable ex) {
			if (stop()) {
				this.transport.abort(ex);
			}
		}
	}

}
