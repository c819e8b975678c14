package io.github.jsonguardrail.internal.service;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import io.github.jsonguardrail.internal.call.ReplyCalls;

/**
 * Passes on the stream of a service that has tools, with an id on each tool call.
 * <p>
 * LangChain4j runs a reply's tools inside {@code onCompleteResponse}, and relies on the
 * model's client to report what they throw. Not every client does, and the stream would
 * then never end.
 */
record ToolRoundHandler(StreamingChatResponseHandler handler,
		ReplyCalls toolCalls) implements StreamingChatResponseHandler {

	@Override
	public void onCompleteResponse(ChatResponse response) {
		try {
			this.handler.onCompleteResponse(this.toolCalls.complete(response));
		}
		catch (Throwable ex) {
			if (!response.aiMessage().hasToolExecutionRequests()) {
				throw ex;
			}
			this.handler.onError(ex);
		}
	}

	@Override
	public void onError(Throwable error) {
		this.handler.onError(error);
	}

	@Override
	public void onPartialResponse(String piece) {
		this.handler.onPartialResponse(piece);
	}

	@Override
	public void onPartialResponse(PartialResponse piece, PartialResponseContext context) {
		this.handler.onPartialResponse(piece, context);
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
		this.handler.onCompleteToolCall(
				new CompleteToolCall(toolCall.index(), this.toolCalls.announce(toolCall.toolExecutionRequest())));
	}

	@Override
	public void onUnmappedRawEvent(Object event) {
		this.handler.onUnmappedRawEvent(event);
	}

}
