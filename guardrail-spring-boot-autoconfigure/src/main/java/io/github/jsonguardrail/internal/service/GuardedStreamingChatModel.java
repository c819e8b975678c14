package io.github.jsonguardrail.internal.service;

import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import io.github.jsonguardrail.internal.call.GuardedAnswer;
import io.github.jsonguardrail.internal.call.ReplyCalls;
import io.github.jsonguardrail.internal.call.StreamingTransport;
import mutiny.zero.operators.Transform;

/**
 * Stands in for a service's streaming model. Text is held back until it has been
 * accepted, and is then sent as one piece.
 */
record GuardedStreamingChatModel(StreamingChatModel model, InvocationTracker calls) implements StreamingChatModel {

	@Override
	public void chat(ChatRequest given, StreamingChatResponseHandler service) {
		GuardedInvocation call = this.calls.current();
		ChatRequest request = this.calls.beginRound(given);
		StreamingChatResponseHandler handler = this.calls.hasTools()
				? new ToolRoundHandler(service, this.calls.replyCalls()) : service;
		if (call == null) {
			this.model.chat(request, handler);
		}
		else if (call.answer().accepted() == null) {
			new StreamingTransport(call.answer(), this.model, request, StreamingTransport.Source.HANDLER, handler)
				.start(this.calls.internals().takesHandle(service));
		}
		else {
			handler.onCompleteResponse(blockFor(call.answer(), request));
		}
	}

	/**
	 * Answers a reprompt by the user's own guardrail, and blocks as LangChain4j does for
	 * it. An error is thrown, which ends the stream. Passed to the handler, it would
	 * leave LangChain4j waiting for ever.
	 */
	private ChatResponse blockFor(GuardedAnswer answer, ChatRequest request) {
		try {
			return StreamingTransport.chat(answer, this.model, request).join();
		}
		catch (CompletionException ex) {
			throw (ex.getCause() instanceof RuntimeException cause) ? cause : ex;
		}
	}

	@Override
	public Flow.Publisher<ChatModelStreamingEvent> chat(ChatRequest given) {
		GuardedInvocation call = this.calls.current();
		ChatRequest request = this.calls.beginRound(given);
		Flow.Publisher<ChatModelStreamingEvent> events = (call == null) ? this.model.chat(request)
				: PublisherBridge.chat(call.answer(), this.model, request);
		return this.calls.hasTools() ? withIds(events, this.calls.replyCalls()) : events;
	}

	private static Flow.Publisher<ChatModelStreamingEvent> withIds(Flow.Publisher<ChatModelStreamingEvent> events,
			ReplyCalls toolCalls) {
		return new Transform<>(events, (event) -> {
			if (event instanceof CompleteToolCall announced) {
				return new CompleteToolCall(announced.index(), toolCalls.announce(announced.toolExecutionRequest()));
			}
			return (event instanceof CompleteResponse complete)
					? new CompleteResponse(toolCalls.complete(complete.chatResponse())) : event;
		});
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
