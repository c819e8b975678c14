package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Type;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.internal.CompletableFutureUtils;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.call.AsyncTransport;
import io.github.jsonguardrail.internal.call.BlockingTransport;
import io.github.jsonguardrail.internal.call.ReplyCalls;

/**
 * Stands in for a service's model, and hands on only accepted replies. It overrides the
 * methods that a service calls; the others end in an exception, never in an unchecked
 * reply.
 */
record GuardedChatModel(ChatModel model, InvocationTracker calls) implements ChatModel {

	@Override
	public ChatResponse chat(ChatRequest given) {
		GuardedInvocation call = this.calls.current();
		ChatRequest request = this.calls.beginRound(given);
		ReplyCalls toolCalls = this.calls.replyCalls();
		return toolCalls.complete((call == null) ? this.model.chat(unguarded(request)) : this.calls.endingOnFatalError(
				CurrentInvocation.invocationId(), () -> BlockingTransport.chat(call.answer(), this.model, request)));
	}

	@Override
	public CompletableFuture<ChatResponse> chatAsync(ChatRequest given) {
		GuardedInvocation call = this.calls.current();
		ChatRequest request = this.calls.beginRound(given);
		ReplyCalls toolCalls = this.calls.replyCalls();
		CompletableFuture<ChatResponse> inFlight = (call != null)
				? AsyncTransport.chat(call.answer(), this.model, request) : this.model.chatAsync(unguarded(request));
		if (!this.calls.hasTools()) {
			return inFlight;
		}
		CompletableFuture<ChatResponse> response = inFlight.thenApply(toolCalls::complete);
		CompletableFutureUtils.propagateCancellation(response, inFlight);
		return response;
	}

	private ChatRequest unguarded(ChatRequest request) {
		Type returnType = this.calls.unguardedReturnType();
		return (returnType != null && this.calls.methods().isCheckedType(returnType))
				? CheckedOutputParser.withOwnFormat(request, returnType, supportedCapabilities()) : request;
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
