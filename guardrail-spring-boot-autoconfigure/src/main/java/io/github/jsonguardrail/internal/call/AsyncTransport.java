package io.github.jsonguardrail.internal.call;

import java.util.concurrent.CompletableFuture;

import dev.langchain4j.internal.CompletableFutureUtils;
import dev.langchain4j.internal.Exceptions;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;

/**
 * Makes a request's attempts without blocking a thread.
 */
public final class AsyncTransport extends CallbackTransport<ChatModel> {

	private final CompletableFuture<ChatResponse> result = new CompletableFuture<>();

	private AsyncTransport(GuardedAnswer call, ChatModel model, ChatRequest request) {
		super(call, AttemptLoop.of(call, model, request));
	}

	public static CompletableFuture<ChatResponse> chat(GuardedAnswer call, ChatModel model, ChatRequest request) {
		AsyncTransport transport = new AsyncTransport(call, model, request);
		// LangChain4j does not pass a cancellation on to every model call that it makes.
		call.whenCancelled(() -> transport.result.cancel(true));
		transport.obey(transport.loop::start);
		return transport.result;
	}

	@Override
	@SuppressWarnings("FutureReturnValueIgnored") // Every outcome reaches the result.
	void send(Step.Send<ChatModel> step) {
		if (this.result.isDone()) {
			return;
		}
		CompletableFuture<ChatResponse> inFlight = ask(step);
		CompletableFutureUtils.propagateCancellation(this.result, inFlight);
		inFlight.whenComplete((response, error) -> {
			if (error != null) {
				obey(() -> this.loop.recover(Exceptions.unwrapCompletionException(error)));
			}
			else {
				obey(() -> this.loop.receive(response));
			}
		});
	}

	private static CompletableFuture<ChatResponse> ask(Step.Send<ChatModel> step) {
		try {
			return step.model().chatAsync(step.request());
		}
		catch (Exception ex) {
			return CompletableFuture.failedFuture(ex);
		}
	}

	@Override
	void deliver(ChatResponse response) {
		this.result.complete(response);
	}

	@Override
	void fail(Throwable error) {
		this.result.completeExceptionally(error);
	}

}
