package io.github.jsonguardrail.internal.call;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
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

/**
 * Makes a request's attempts on a streaming model. Text is held back until it has been
 * accepted, and is then sent as one piece; all else passes as it comes. The transport is
 * also the handle with which the caller cancels. A model's own handle would stop only one
 * attempt.
 */
public final class StreamingTransport extends CallbackTransport<StreamingChatModel> implements StreamingHandle {

	private final StreamingChatResponseHandler handler;

	private final Source source;

	private final int maxLength;

	/** Whether the handler still waits for the piece that brings it a handle. */
	private volatile boolean owesHandle;

	private volatile @Nullable StreamSink sink;

	private volatile boolean cancelled;

	public StreamingTransport(GuardedAnswer call, StreamingChatModel model, ChatRequest request, Source source,
			StreamingChatResponseHandler handler) {
		super(call, AttemptLoop.of(call, model, request));
		this.source = source;
		Settings settings = call.guard().settings();
		this.maxLength = settings.reading().maxLength();
		this.handler = handler;
	}

	/**
	 * Makes the attempts for a caller that waits for the response alone. The future is
	 * cancelled with the call.
	 */
	public static CompletableFuture<ChatResponse> chat(GuardedAnswer call, StreamingChatModel model,
			ChatRequest request) {
		CompletableFuture<ChatResponse> result = new CompletableFuture<>();
		call.whenCancelled(() -> result.cancel(true));
		new StreamingTransport(call, model, request, Source.HANDLER, new StreamingChatResponseHandler() {

			@Override
			public void onCompleteResponse(ChatResponse response) {
				result.complete(response);
			}

			@Override
			public void onError(Throwable error) {
				result.completeExceptionally(error);
			}

		}).start(false);
		return result;
	}

	/**
	 * Sends the first request.
	 * @param givesHandle whether the first text brings the handler an empty piece, with a
	 * handle to cancel with
	 */
	public void start(boolean givesHandle) {
		this.owesHandle = givesHandle;
		this.call.whenCancelled(this::cancel);
		obey(this.loop::start);
	}

	@Override
	void send(Step.Send<StreamingChatModel> step) {
		StreamSink next = new StreamSink(this, this.maxLength, step.question().sample());
		this.sink = next;
		Previews<?> previews = this.call.previews();
		if (previews != null && !this.cancelled && !step.question().sample()) {
			previews.begin(step.problems(), (step.question().list() == null) ? step.question().requested() : null,
					this.call.guard());
		}
		try {
			if (!this.cancelled) {
				this.source.open(step.model(), step.request(), next);
			}
		}
		catch (Exception ex) {
			next.onError(ex);
		}
	}

	void textArrived(String piece) {
		Previews<?> previews = this.call.previews();
		if (previews != null) {
			previews.append(piece);
		}
		if (this.owesHandle) {
			this.owesHandle = false;
			this.handler.onPartialResponse(new EmptyPiece(), new PartialResponseContext(this));
		}
	}

	void thinkingArrived(PartialThinking thinking) {
		this.handler.onPartialThinking(thinking, new PartialThinkingContext(this));
	}

	void toolCallArrived(PartialToolCall toolCall) {
		this.handler.onPartialToolCall(toolCall, new PartialToolCallContext(this));
	}

	void toolCallCompleted(CompleteToolCall toolCall) {
		this.handler.onCompleteToolCall(toolCall);
	}

	void rawEventArrived(Object event) {
		this.handler.onUnmappedRawEvent(event);
	}

	void replyCompleted(ChatResponse response) {
		obey(() -> this.loop.receive(response));
	}

	void replyOverflowed(int limit, long received) {
		obey(() -> this.loop.overflow(limit, received));
	}

	void replyFailed(Throwable error) {
		obey(() -> this.loop.recover(error));
	}

	@Override
	void deliver(ChatResponse response) {
		if (!this.cancelled && !response.aiMessage().hasToolExecutionRequests()) {
			this.handler.onPartialResponse(new PartialResponse(response.aiMessage().text()),
					new PartialResponseContext(this));
		}
		if (!this.cancelled) {
			this.handler.onCompleteResponse(response);
		}
	}

	@Override
	void fail(Throwable error) {
		if (!this.cancelled) {
			this.handler.onError(error);
		}
	}

	@Override
	public void cancel() {
		this.cancelled = true;
		Optional.ofNullable(this.sink).ifPresent(StreamSink::stop);
	}

	@Override
	public boolean isCancelled() {
		return this.cancelled;
	}

	/**
	 * One of the ways to make a model stream.
	 */
	@FunctionalInterface
	public interface Source {

		Source HANDLER = (model, request, sink) -> model.chat(request, sink);

		void open(StreamingChatModel model, ChatRequest request, StreamSink sink);

	}

	/**
	 * LangChain4j gives out a handle only with a piece of text, and the constructor of a
	 * piece throws for an empty text.
	 */
	private static final class EmptyPiece extends PartialResponse {

		EmptyPiece() {
			super(" ");
		}

		@Override
		public String text() {
			return "";
		}

	}

}
