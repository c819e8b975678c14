package io.github.jsonguardrail.sample.model;

import java.util.Set;
import java.util.concurrent.Flow;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;

/**
 * Streams from an OpenAI-compatible server, and can be stopped at any moment.
 * <p>
 * LangChain4j gives a handler the means to cancel only with the first piece of a reply,
 * and may read a whole reply on the caller's thread. Its publisher has neither limit, so
 * this class feeds the handler from that.
 */
final class ServerStreamingModel extends OpenAiStreamingChatModel {

	private final Set<Capability> capabilities;

	ServerStreamingModel(OpenAiStreamingChatModelBuilder builder, Set<Capability> capabilities) {
		super(builder);
		this.capabilities = capabilities;
	}

	@Override
	public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
		doChat(request).subscribe(new Relay(handler));
	}

	/**
	 * Says whether the server takes a response schema, which the builder cannot say.
	 */
	@Override
	public Set<Capability> supportedCapabilities() {
		return this.capabilities;
	}

	private record Relay(StreamingChatResponseHandler handler) implements Flow.Subscriber<ChatModelStreamingEvent> {

		@Override
		public void onSubscribe(Flow.Subscription subscription) {
			// A handle travels only with a piece, and a blank thought changes no reply.
			this.handler.onPartialThinking(new PartialThinking(" "),
					new PartialThinkingContext(new Handle(subscription)));
			subscription.request(Long.MAX_VALUE);
		}

		@Override
		public void onNext(ChatModelStreamingEvent event) {
			if (event instanceof PartialResponse piece) {
				this.handler.onPartialResponse(piece.text());
			}
			else if (event instanceof CompleteResponse complete) {
				this.handler.onCompleteResponse(complete.chatResponse());
			}
		}

		@Override
		public void onError(Throwable error) {
			this.handler.onError(error);
		}

		@Override
		public void onComplete() {
		}

	}

	private static final class Handle implements StreamingHandle {

		private final Flow.Subscription subscription;

		private volatile boolean cancelled;

		Handle(Flow.Subscription subscription) {
			this.subscription = subscription;
		}

		@Override
		public void cancel() {
			this.cancelled = true;
			this.subscription.cancel();
		}

		@Override
		public boolean isCancelled() {
			return this.cancelled;
		}

	}

}
