package io.github.jsonguardrail.internal.service;

import java.util.Set;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.guardrail.ChatExecutor;
import dev.langchain4j.internal.CompletableFutureUtils;
import dev.langchain4j.internal.Exceptions;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;

/**
 * Stands in for a service's model, and hands on only accepted replies. It overrides the
 * methods that a service calls; the others end in an exception, never in an unchecked
 * reply.
 */
final class GuardedChatModel implements ChatModel {

	private final ChatModel model;

	private final Calls calls;

	GuardedChatModel(ChatModel model, Calls calls) {
		this.model = model;
		this.calls = calls;
	}

	@Override
	public ChatResponse chat(ChatRequest request) {
		Call call = this.calls.current();
		if (call == null) {
			return this.model.chat(request);
		}
		Round round = round(call, request);
		ChatResponse response = null;
		while (response == null) {
			response = round.receive(round.send((ChatRequest next) -> this.model.chat(next)));
		}
		return response;
	}

	@Override
	public CompletableFuture<ChatResponse> chatAsync(ChatRequest request) {
		Call call = this.calls.current();
		if (call == null) {
			return this.model.chatAsync(request);
		}
		CompletableFuture<ChatResponse> result = new CompletableFuture<>();
		// LangChain4j does not pass a cancellation on to every model call that it makes.
		call.whenCancelled(() -> result.cancel(true));
		attempt(round(call, request), result);
		return result;
	}

	private void attempt(Round round, CompletableFuture<ChatResponse> result) {
		CompletableFuture<ChatResponse> inFlight = round.send((ChatRequest next) -> this.model.chatAsync(next));
		CompletableFutureUtils.propagateCancellation(result, inFlight);
		inFlight.thenAccept((reply) -> {
			ChatResponse response = round.receive(reply);
			if (response != null) {
				result.complete(response);
			}
			else if (!result.isDone()) {
				attempt(round, result);
			}
		}).exceptionally((error) -> {
			result.completeExceptionally(Exceptions.unwrapCompletionException(error));
			return null;
		});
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
