package io.github.jsonguardrail.internal.service;

import java.util.concurrent.Flow;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import io.github.jsonguardrail.internal.call.GuardedAnswer;
import io.github.jsonguardrail.internal.call.StreamSink;
import io.github.jsonguardrail.internal.call.StreamingTransport;
import mutiny.zero.BackpressureStrategy;
import mutiny.zero.Tube;
import mutiny.zero.TubeConfiguration;
import mutiny.zero.ZeroPublisher;
import org.jspecify.annotations.Nullable;

/**
 * Runs the streaming transport between two publishers: the model's, and the one that the
 * service subscribes to.
 */
final class PublisherBridge {

	private PublisherBridge() {
	}

	static Flow.Publisher<ChatModelStreamingEvent> chat(GuardedAnswer answer, StreamingChatModel model,
			ChatRequest request) {
		// This buffer never grows, since LangChain4j's subscriber asks for everything.
		TubeConfiguration configuration = new TubeConfiguration()
			.withBackpressureStrategy(BackpressureStrategy.UNBOUNDED_BUFFER);
		return ZeroPublisher.create(configuration, (tube) -> {
			StreamingTransport transport = new StreamingTransport(answer, model, request,
					(next, asking, sink) -> next.chat(asking).subscribe(new Upstream(sink, tube)),
					new Downstream(tube));
			tube.whenCancelled(transport::cancel);
			if (!tube.cancelled()) {
				transport.start(false);
			}
		});
	}

	private record Downstream(Tube<ChatModelStreamingEvent> tube) implements StreamingChatResponseHandler {

		@Override
		public void onPartialResponse(String text) {
			this.tube.send(new PartialResponse(text));
		}

		@Override
		public void onCompleteResponse(ChatResponse response) {
			this.tube.send(new CompleteResponse(response)).complete();
		}

		@Override
		public void onError(Throwable error) {
			this.tube.fail(error);
		}

	}

	private static final class Upstream implements Flow.Subscriber<ChatModelStreamingEvent> {

		private final StreamSink sink;

		private final Tube<ChatModelStreamingEvent> tube;

		private @Nullable ChatResponse response;

		Upstream(StreamSink sink, Tube<ChatModelStreamingEvent> tube) {
			this.sink = sink;
			this.tube = tube;
		}

		@Override
		public void onSubscribe(Flow.Subscription subscription) {
			this.sink.cancellableBy(subscription::cancel);
			subscription.request(Long.MAX_VALUE);
		}

		@Override
		public void onNext(ChatModelStreamingEvent event) {
			if (event instanceof CompleteResponse complete) {
				this.response = complete.chatResponse();
			}
			else if (this.sink.admits(event) && !(event instanceof PartialResponse)) {
				this.tube.send(event);
			}
		}

		@Override
		public void onError(Throwable error) {
			this.sink.onError(error);
		}

		@Override
		public void onComplete() {
			if (this.response != null) {
				this.sink.onCompleteResponse(this.response);
			}
			else {
				onError(new IllegalStateException("The model's stream ended without a complete response"));
			}
		}

	}

}
