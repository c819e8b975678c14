package io.github.jsonguardrail.internal.call;

import java.util.List;

import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.OnTruncation;
import io.github.jsonguardrail.internal.call.provider.StopReason;
import io.github.jsonguardrail.internal.call.provider.TokenLimit;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Rejection;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a reply for the way that the model stopped. A reply that may have been cut is
 * read only if it is one JSON value and nothing else. With other text around it, the
 * value could be a draft whose correction was cut off.
 */
public final class EarlyStops {

	private EarlyStops() {
	}

	/** Returns the worded rejection, or null where the reply can be read. */
	public static @Nullable Rejection check(OutputGuardrailRequest exchange, Guard guard, Format format) {
		ChatResponse response = exchange.responseFromLLM();
		StopReason reason = StopReason.of(response);
		boolean mayBeCut = reason == StopReason.CONTEXT_WINDOW || reason == StopReason.TOKEN_LIMIT
				|| reason == StopReason.UNKNOWN;
		if (mayBeCut && guard.pipeline().reader().isOneValue(Reply.textOf(response.aiMessage()))) {
			return null;
		}
		Settings settings = guard.settings();
		return switch (reason) {
			case FINISHED -> null;
			case CONTENT_FILTER ->
				fatal(Problem.Kind.CONTENT_FILTERED, "the provider's content filter stopped the reply", settings);
			case REFUSAL -> fatal(Problem.Kind.CONTENT_FILTERED, "the model refused to answer", settings);
			case CONTEXT_WINDOW -> fatal(Problem.Kind.TRUNCATED,
					"the reply was cut off at the end of the model's context window; send less", settings);
			case TOKEN_LIMIT -> (settings.onTruncation() == OnTruncation.REPROMPT)
					? cut("the reply was cut off at the token limit; answer more briefly, with the JSON alone",
							settings, format)
					: fatal(Problem.Kind.TRUNCATED, "the reply was cut off at the token limit (" + limitOf(exchange)
							+ "); raise the limit or ask for less", settings);
			case UNKNOWN -> cut("the reply may have been cut off; answer with the JSON alone", settings, format);
		};
	}

	private static String limitOf(OutputGuardrailRequest exchange) {
		InvocationContext invocation = exchange.requestParams().invocationContext();
		Integer limit = TokenLimit.of(exchange.chatRequest(),
				(invocation != null) ? invocation.defaultRequestParameters() : null);
		return (limit != null) ? "maxOutputTokens = " + limit : "maxOutputTokens";
	}

	private static Rejection cut(String sentence, Settings settings, Format format) {
		List<Problem> problems = List.of(new Problem("$", Problem.Kind.TRUNCATED, sentence));
		return Rejection.reprompting(Verdict.rejected(problems), settings.message(),
				settings.reprompt().fill(problems, format));
	}

	private static Rejection fatal(Problem.Kind kind, String reason, Settings settings) {
		return Rejection.ending(Verdict.rejected(List.of(new Problem("$", kind, reason))),
				settings.message() + ": " + reason);
	}

}
