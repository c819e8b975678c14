package io.github.jsonguardrail.internal.loop;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;

/**
 * Obeys the loop where replies arrive by callback.
 *
 * @param <M> the kind of model
 */
abstract class CallbackTransport<M> {

	final AttemptLog log;

	final AttemptLoop<M> loop;

	CallbackTransport(AttemptLog log, Responder<M> responder, ChatRequest request) {
		this.log = log;
		this.loop = new AttemptLoop<>(log, responder, request);
	}

	final void obey(Step<M> step) {
		try {
			if (step instanceof Step.Send<M> send) {
				this.log.send(() -> {
					send(send.model(), send.request());
					return send;
				});
			}
			else if (step instanceof Step.Deliver<M> deliver) {
				deliver(deliver.response());
			}
			else {
				fail(((Step.Fail<M>) step).error());
			}
		}
		catch (RuntimeException ex) {
			fail(ex);
		}
	}

	abstract void send(M model, ChatRequest request);

	abstract void deliver(ChatResponse response);

	abstract void fail(Throwable error);

}
