package io.github.jsonguardrail.internal.call;

import java.util.concurrent.CancellationException;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;

/**
 * Makes a request's attempts on the calling thread.
 */
public final class BlockingTransport {

	private BlockingTransport() {
	}

	public static ChatResponse chat(GuardedAnswer call, ChatModel model, ChatRequest request) {
		AttemptLoop<ChatModel> loop = AttemptLoop.of(call, model, request);
		Step<ChatModel> step = loop.start();
		while (step instanceof Step.Send<ChatModel> send) {
			step = exchange(call, loop, send);
			if (step instanceof Step.Send && Thread.currentThread().isInterrupted()) {
				throw new CancellationException("The thread was interrupted before the reprompt was sent");
			}
		}
		if (step instanceof Step.Fail<ChatModel> fail) {
			throw BlockingTransport.<RuntimeException>asItIs(fail.error());
		}
		return ((Step.Deliver<ChatModel>) step).response();
	}

	private static Step<ChatModel> exchange(GuardedAnswer call, AttemptLoop<ChatModel> loop,
			Step.Send<ChatModel> send) {
		ChatResponse response;
		try {
			response = call.send(() -> send.model().chat(send.request()));
		}
		catch (Exception ex) {
			return loop.recover(ex);
		}
		return loop.receive(response);
	}

	/**
	 * A model that is written in Kotlin may throw a checked exception, which stays
	 * unwrapped.
	 */
	@SuppressWarnings("unchecked") // The cast is erased, which is the point.
	private static <X extends Throwable> RuntimeException asItIs(Throwable error) throws X {
		throw (X) error;
	}

}
