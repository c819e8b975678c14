package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.concurrent.CancellationException;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.problem.Problem;

/**
 * What the loop has decided to do next. A transport carries it out.
 *
 * @param <M> the kind of model
 */
sealed interface Step<M> {

	/**
	 * Returns the step for a call that has ended while the loop was about to ask again.
	 */
	static <M> Step<M> cancelled() {
		return new Fail<>(new CancellationException("The call ended before its reprompt was sent"));
	}

	/**
	 * Asks a model.
	 *
	 * @param question who is asked, and what
	 * @param problems those of the reply that this request follows, if it was rejected
	 */
	record Send<M>(Question<M> question, List<Problem> problems) implements Step<M> {

		M model() {
			return this.question.to().model();
		}

		ChatRequest request() {
			return this.question.request();
		}

	}

	/** Hands a response to the caller, which ends the round. */
	record Deliver<M>(ChatResponse response) implements Step<M> {
	}

	/** Ends the call. */
	record Fail<M>(Throwable error) implements Step<M> {
	}

}
