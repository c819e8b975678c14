package io.github.jsonguardrail.internal.loop;

import java.util.Optional;
import java.util.concurrent.CancellationException;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import org.jspecify.annotations.Nullable;

/**
 * Makes a request's attempts on a streaming model. Text is held back until it has been
 * accepted, and is then sent as one piece; all else passes as it comes.
 */
public final class StreamingTransport extends CallbackTransport<StreamingChatModel> implements StreamingHandle {

	private final Source source;

	private final StreamingChatResponseHandler handler;

	private volatile @Nullable Runnable stop;

	private volatile boolean cancelled;

	public StreamingTransport(AttemptLog log, StreamingChatModel model, ChatRequest request, Source source,
			StreamingChatResponseHandler handler) {
		super(log, Responder.of(model), request);
		this.source = source;
		this.handler = handler;
	}

	public void start() {
		obey(this.loop.start());
	}

	@Override
	void send(StreamingChatModel model, ChatRequest request) {
		if (!this.cancelled) {
			this.source.open(model, request, new StreamSink(this, this.handler));
		}
	}

	@Override
	void deliver(ChatResponse response) {
		if (!response.aiMessage().hasToolExecutionRequests()) {
			this.handler.onPartialResponse(new PartialResponse(response.aiMessage().text()),
					new PartialResponseContext(this));
		}
		if (!this.cancelled) {
			this.handler.onCompleteResponse(response);
		}
	}

	@Override
	void fail(Throwable error) {
		if (!(error instanceof CancellationException && this.log.hasEnded())) {
			this.handler.onError(error);
		}
	}

	void cancellableBy(Runnable stop) {
		this.stop = stop;
		if (this.cancelled) {
			stop.run();
		}
	}

	@Override
	public void cancel() {
		this.cancelled = true;
		Optional.ofNullable(this.stop).ifPresent(Runnable::run);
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

}
