package io.github.jsonguardrail.internal.loop;

import java.util.concurrent.atomic.AtomicBoolean;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;

/**
 * Receives one streamed reply, whether by handler or by publisher. Text is dropped as it
 * comes, since the complete response has all of it.
 */
public final class StreamSink implements StreamingChatResponseHandler {

	private final StreamingTransport transport;

	private final StreamingChatResponseHandler handler;

	/** A client can report an error and then go on to complete. */
	private final AtomicBoolean over = new AtomicBoolean();

	StreamSink(StreamingTransport transport, StreamingChatResponseHandler handler) {
		this.transport = transport;
		this.handler = handler;
	}

	public void cancellableBy(Runnable stop) {
		this.transport.cancellableBy(stop);
	}

	@Override
	public void onCompleteResponse(ChatResponse response) {
		if (!this.over.getAndSet(true)) {
			this.transport.obey(this.transport.loop.receive(response));
		}
	}

	@Override
	public void onError(Throwable error) {
		if (!this.over.getAndSet(true)) {
			this.transport.fail(error);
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

}
