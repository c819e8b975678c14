package io.github.jsonguardrail.internal.service;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;

import dev.langchain4j.guardrail.ChatExecutor;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;

/**
 * Stands in for a service's streaming model. Text is held back until it has been
 * accepted, and is then sent as one piece.
 */
final class GuardedStreamingChatModel implements StreamingChatModel {

	private final StreamingChatModel model;

	private final Calls calls;

	GuardedStreamingChatModel(StreamingChatModel model, Calls calls) {
		this.model = model;
		this.calls = calls;
	}

	@Override
	public void chat(ChatRequest request, StreamingChatResponseHandler handler) {
		Call call = this.calls.current();
		if (call == null) {
			this.model.chat(request, handler);
		}
		else if (call.accepted() == null) {
			HandlerAttempt.start(this.model, round(call, request), handler);
		}
		else {
			handler.onCompleteResponse(blockFor(round(call, request)));
		}
	}

	/**
	 * Serves a reprompt by the user's own guardrail. LangChain4j blocks for that too, but
	 * would wait for ever if it were told of an error through the handler. Thrown, the
	 * error ends the stream.
	 */
	private ChatResponse blockFor(Round round) {
		CompletableFuture<ChatResponse> result = new CompletableFuture<>();
		HandlerAttempt.start(this.model, round, new StreamingChatResponseHandler() {

			@Override
			public void onCompleteResponse(ChatResponse response) {
				result.complete(response);
			}

			@Override
			public void onError(Throwable error) {
				result.completeExceptionally(error);
			}

		});
		try {
			return result.join();
		}
		catch (CompletionException ex) {
			throw (ex.getCause() instanceof RuntimeException cause) ? cause : ex;
		}
	}

	@Override
	public Flow.Publisher<ChatModelStreamingEvent> chat(ChatRequest request) {
		Call call = this.calls.current();
		return (call == null) ? this.model.chat(request) : PublisherAttempt.publisher(this.model, round(call, request));
	}

	private Round round(Call call, ChatRequest request) {
		Question question = Question.of(request, call.guard().output().format(), supportedCapabilities(),
				defaultRequestParameters(), provider());
		return new Round(call, question, () -> ChatExecutor.builder(this.model));
	}

	@Override
	public ChatRequestParameters defaultRequestParameters() {
		return this.model.defaultRequestParameters();
	}

	@Override
	public ModelProvider provider() {
		return this.model.provider();
	}

	@Override
	public Set<Capability> supportedCapabilities() {
		return this.model.supportedCapabilities();
	}

}
