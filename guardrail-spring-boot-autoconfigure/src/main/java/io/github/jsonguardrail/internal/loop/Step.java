package io.github.jsonguardrail.internal.loop;

import java.util.List;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.read.RequestedFormat;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What the loop wants done next. Transports only obey.
 *
 * @param <M> the kind of model
 */
public sealed interface Step<M> {

	/**
	 * Asks a model.
	 *
	 * @param requested the form of the answer, or null where only a part of one is asked
	 * for
	 * @param problems those of the reply that this request follows, if it was rejected
	 */
	record Send<M>(M model, ChatRequest request, @Nullable RequestedFormat requested,
			List<Problem> problems) implements Step<M> {
	}

	record Deliver<M>(ChatResponse response) implements Step<M> {
	}

	record Fail<M>(RuntimeException error) implements Step<M> {
	}

}
