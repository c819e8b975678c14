package io.github.jsonguardrail.internal.loop;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

import dev.langchain4j.exception.UnsupportedFeatureException;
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
import io.github.jsonguardrail.internal.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * Receives one streamed reply, whether by handler or by publisher, and stops it where it
 * has no end. Text is dropped as it comes, since the complete response has all of it.
 */
public final class StreamSink implements StreamingChatResponseHandler {

	private final StreamingTransport transport;

	private final int maxText;

	/**
	 * A short limit on the answer is not meant for thinking, or for a tool's arguments.
	 */
	private final int maxOther;

	/**
	 * A client can report an error and then go on to complete, or ignore a cancellation.
	 */
	private final AtomicBoolean over = new AtomicBoolean();

	private volatile @Nullable Runnable canceller;

	private volatile boolean stopped;

	private long text;

	private long other;

	StreamSink(StreamingTransport transport, int maxLength) {
		this.transport = transport;
		this.maxText = maxLength;
		this.maxOther = Math.max(maxLength, Settings.DEFAULT_MAX_LENGTH);
	}

	public void cancellableBy(Runnable cancel) {
		this.canceller = cancel;
		if (this.stopped) {
			cancel.run();
		}
	}

	private void cancellableBy(StreamingHandle handle) {
		if (this.canceller == null) {
			cancellableBy(() -> {
				try {
					handle.cancel();
				}
				catch (UnsupportedFeatureException ex) {
					// The rest of the reply is then only ignored.
				}
			});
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
		Optional.ofNullable(this.canceller).ifPresent(Runnable::run);
		return true;
	}

	/**
	 * Counts a piece of the reply.
	 * @return whether it is to be passed on
	 */
	public boolean admits(ChatModelStreamingEvent event) {
		this.text += (event instanceof PartialResponse piece) ? piece.text().length() : 0;
		this.other += (event instanceof PartialThinking thinking) ? thinking.text().length()
				: (event instanceof PartialToolCall toolCall) ? toolCall.partialArguments().length() : 0;
		if ((this.text > this.maxText || this.other > this.maxOther) && stop()) {
			this.transport
				.obey(() -> this.transport.loop.overflow((this.text > this.maxText) ? this.maxText : this.maxOther));
		}
		return !this.over.get();
	}

	@Override
	public void onPartialResponse(String piece) {
		if (!Utils.isNullOrEmpty(piece) && admits(new PartialResponse(piece))) {
			this.transport.textArrived(piece);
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
			this.transport.handler.onPartialThinking(thinking, new PartialThinkingContext(this.transport));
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
			this.transport.handler.onPartialToolCall(toolCall, new PartialToolCallContext(this.transport));
		}
	}

	@Override
	public void onPartialToolCall(PartialToolCall toolCall, PartialToolCallContext context) {
		cancellableBy(context.streamingHandle());
		onPartialToolCall(toolCall);
	}

	@Override
	public void onCompleteToolCall(CompleteToolCall toolCall) {
		if (!this.over.get()) {
			this.transport.handler.onCompleteToolCall(toolCall);
		}
	}

	@Override
	public void onUnmappedRawEvent(Object event) {
		if (!this.over.get()) {
			this.transport.handler.onUnmappedRawEvent(event);
		}
	}

	@Override
	public void onCompleteResponse(ChatResponse response) {
		if (!this.over.getAndSet(true)) {
			this.transport.obey(() -> this.transport.loop.receive(response));
		}
	}

	@Override
	public void onError(Throwable error) {
		if (!this.over.getAndSet(true)) {
			this.transport.abort(error);
		}
	}

}
