package io.github.jsonguardrail.internal.service;

import java.util.Optional;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicReference;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import mutiny.zero.BackpressureStrategy;
import mutiny.zero.Tube;
import mutiny.zero.TubeConfiguration;
import mutiny.zero.ZeroPublisher;
import org.jspecify.annotations.Nullable;

/**
 * Subscribes to one published reply: the reactive counterpart of {@link HandlerAttempt}.
 */
final class PublisherAttempt implements Flow.Subscriber<ChatModelStreamingEvent> {

	private final StreamingChatModel model;

	private final Round round;

	private final Tube<ChatModelStreamingEvent> tube;

	private final AtomicReference<Flow.@Nullable Subscription> inFlight;

	private @Nullable ChatResponse reply;

	private PublisherAttempt(StreamingChatModel model, Round round, Tube<ChatModelStreamingEvent> tube,
			AtomicReference<Flow.@Nullable Subscription> inFlight) {
		this.model = model;
		this.round = round;
		this.tube = tube;
		this.inFlight = inFlight;
	}

	static Flow.Publisher<ChatModelStreamingEvent> publisher(StreamingChatModel model, Round round) {
		// The subscriber is LangChain4j's, which asks for everything and does the
		// buffering.
		TubeConfiguration configuration = new TubeConfiguration()
			.withBackpressureStrategy(BackpressureStrategy.UNBOUNDED_BUFFER);
		return ZeroPublisher.create(configuration, (tube) -> {
			AtomicReference<Flow.@Nullable Subscription> inFlight = new AtomicReference<>();
			tube.whenCancelled(() -> Optional.ofNullable(inFlight.get()).ifPresent(Flow.Subscription::cancel));
			new PublisherAttempt(model, round, tube, inFlight).start();
		});
	}

	private void start() {
		try {
			if (!this.tube.cancelled()) {
				this.round.send((request) -> {
					this.model.chat(request).subscribe(this);
					return this;
				});
			}
		}
		catch (RuntimeException ex) {
			this.tube.fail(ex);
		}
	}

	@Override
	public void onSubscribe(Flow.Subscription subscription) {
		this.inFlight.set(subscription);
		if (this.tube.cancelled()) {
			subscription.cancel();
		}
		else {
			subscription.request(Long.MAX_VALUE);
		}
	}

	@Override
	public void onNext(ChatModelStreamingEvent event) {
		if (event instanceof CompleteResponse complete) {
			this.reply = complete.chatResponse();
		}
		else if (!(event instanceof PartialResponse)) {
			this.tube.send(event);
		}
	}

	@Override
	public void onError(Throwable error) {
		this.tube.fail(error);
	}

	@Override
	public void onComplete() {
		if (this.reply == null) {
			this.tube.fail(new IllegalStateException("The model's stream ended without a complete response"));
			return;
		}
		try {
			ChatResponse response = this.round.receive(this.reply);
			if (response == null) {
				new PublisherAttempt(this.model, this.round, this.tube, this.inFlight).start();
				return;
			}
			if (!response.aiMessage().hasToolExecutionRequests()) {
				this.tube.send(new PartialResponse(response.aiMessage().text()));
			}
			this.tube.send(new CompleteResponse(response));
			this.tube.complete();
		}
		catch (RuntimeException ex) {
			this.tube.fail(ex);
		}
	}

}
