package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Type;
import java.util.List;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.invocation.InvocationContext;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.internal.json.JsonText;

/** Turns a verdict into the result that LangChain4j expects of a guardrail. */
public final class GuardrailResults {

	/** LangChain4j makes failed results only through a guardrail. */
	private static final OutputGuardrail FACTORY = new OutputGuardrail() {
	};

	private GuardrailResults() {
	}

	public static OutputGuardrailResult of(AiMessage reply, Decision decision, Guard guard) {
		return (decision instanceof Verdict.Accepted accepted) ? success(reply, accepted.json(), accepted.value())
				: failure(Reply.textOf(reply), (Rejection) decision, guard);
	}

	public static OutputGuardrailResult failure(String reply, Rejection rejection, Guard guard) {
		if (rejection.source() != null) {
			return rejection.source();
		}
		InvalidReplyException cause = new InvalidReplyException(guard.summarize(rejection.problems()),
				List.of(new InvalidReplyException.Attempt(reply, rejection.problems())), null);
		return rejection.fatal() ? FACTORY.fatal(rejection.message(), cause)
				: FACTORY.reprompt(rejection.message(), cause, rejection.reprompt());
	}

	/**
	 * Returns a success. It rewrites the reply only where that was more than the JSON,
	 * since LangChain4j lets no later guardrail reprompt after a rewrite.
	 */
	public static OutputGuardrailResult success(AiMessage reply, String json, Object value) {
		String text = Reply.textOf(reply);
		return (json.equals(text) || json.equals(JsonText.strip(text))) ? FACTORY.successWithResult(value)
				: FACTORY.successWith(reply.withText(json), value);
	}

	/**
	 * Takes the object out of a success where the service method could not return it.
	 * LangChain4j throws a {@code ClassCastException} for one that is not exactly of the
	 * method's raw return class.
	 */
	public static OutputGuardrailResult returnable(OutputGuardrailResult result, OutputGuardrailRequest request) {
		InvocationContext invocation = request.requestParams().invocationContext();
		Type returnType = (invocation != null) ? invocation.methodReturnType() : null;
		Object value = result.successfulResult();
		if (value == null || returnType == null
				|| TypeFactory.rawClass(Futures.content(returnType)) == value.getClass()) {
			return result;
		}
		return result.hasRewrittenResult()
				? FACTORY.successWith(request.responseFromLLM().aiMessage().withText(result.successfulText()))
				: FACTORY.success();
	}

}
