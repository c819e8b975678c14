package io.github.jsonguardrail.internal.service;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;

import dev.langchain4j.model.chat.StreamingChatModel;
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

/**
 * Receives one streamed reply. Text is dropped as it comes, since the complete response
 * has all of it; all else passes.
 */
final class HandlerAttempt implements StreamingChatResponseHandler {

	private final StreamingChatModel model;

	private final Round round;

	private final StreamingChatResponseHandler handler;

	/** A client can report an error and then go on to complete. */
	private final AtomicBoolean over = new AtomicBoolean();

	private HandlerAttempt(StreamingChatModel model, Round round, StreamingChatResponseHandler handler) {
		this.model = model;
		this.round = round;
		this.handler = handler;
	}

	static void start(StreamingChatModel model, Round round, StreamingChatResponseHandler handler) {
		HandlerAttempt attempt = new HandlerAttempt(model, round, handler);
		round.send((request) -> {
			model.chat(request, attempt);
			return attempt;
		});
	}

	@Override
	public void onCompleteResponse(ChatResponse reply) {
		if (this.over.getAndSet(true)) {
			return;
		}
		try {
			ChatResponse response = this.round.receive(reply);
			if (response == null) {
				start(this.model, this.round, this.handler);
			}
			else {
				deliver(response);
			}
		}
		catch (RuntimeException ex) {
			if (!(ex instanceof CancellationException && this.round.call().hasEnded())) {
				this.handler.onError(ex);
			}
		}
	}

	private void deliver(ChatResponse response) {
		Handle handle = new Handle();
		if (!response.aiMessage().hasToolExecutionRequests()) {
			this.handler.onPartialResponse(new PartialResponse(response.aiMessage().text()),
					new PartialResponseContext(handle));
		}
		if (!handle.isCancelled()) {
			this.handler.onCompleteResponse(response);
		}
	}

	@Override
	public void onError(Throwable error) {
		if (!this.over.getAndSet(true)) {
			this.handler.onError(error);
		}
	}

	@Override
	public void onPartialThinking(PartialThinking thinking) {
		this.handler.onPartialThinking(thinking);
	}

	@Override
	public void onPartialThinking(PartialThinking thinking, PartialThinkingContext context) {
		this.handler.onPartialThinking(thinking, context);
	}

	@Override
	public void onPartialToolCall(PartialToolCall toolCall) {
		this.handler.onPartialToolCall(toolCall);
	}

	@Override
	public void onPartialToolCall(PartialToolCall toolCall, PartialToolCallContext context) {
		this.handler.onPartialToolCall(toolCall, context);
	}

	@Override
	public void onCompleteToolCall(CompleteToolCall toolCall) {
		this.handler.onCompleteToolCall(toolCall);
	}

	@Override
	public void onUnmappedRawEvent(Object event) {
		this.handler.onUnmappedRawEvent(event);
	}

	/**
	 * The provider's stream is over by now, so cancelling only withholds the completion.
	 */
	private static final class Handle implements StreamingHandle {

		private volatile boolean cancelled;

		@Override
		public void cancel() {
			this.cancelled = true;
		}

		@Override
		public boolean isCancelled() {
			return this.cancelled;
		}

	}

}
