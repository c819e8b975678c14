package io.github.jsonguardrail.sample;

import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.TimeoutException;

import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.InvalidReplyException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.util.StringUtils;

/**
 * Tells an HTTP client why a call gave no invoice.
 */
final class Failures {

	private static final int MAX_QUOTE_LENGTH = 300;

	private Failures() {
	}

	static ProblemDetail describe(Throwable failure) {
		if (failure instanceof OutputGuardrailException) {
			return noValidReply(failure);
		}
		if (failure instanceof TimeoutException || failure instanceof dev.langchain4j.exception.TimeoutException) {
			return ProblemDetail.forStatusAndDetail(HttpStatus.GATEWAY_TIMEOUT, "The model did not finish in time");
		}
		return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_GATEWAY, "The model's server " + whatHappened(failure));
	}

	private static ProblemDetail noValidReply(Throwable failure) {
		ProblemDetail detail = ProblemDetail.forStatusAndDetail(HttpStatus.UNPROCESSABLE_CONTENT, failure.getMessage());
		if (failure.getCause() instanceof InvalidReplyException invalid) {
			List<InvalidReplyException.Attempt> attempts = invalid.attempts();
			detail.setProperty("attempts", attempts.size());
			detail.setProperty("problems", invalid.problems());
			detail.setProperty("reply", shorten(attempts.get(attempts.size() - 1).reply()));
		}
		return detail;
	}

	private static String whatHappened(Throwable failure) {
		if (failure.getCause() instanceof ConnectException) {
			return "cannot be reached";
		}
		if (failure instanceof AuthenticationException) {
			// The server's own message may quote the key.
			return "refused the key. Set sample.model.api-key";
		}
		Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
		if (cause instanceof HttpException http) {
			return "answered with status " + http.statusCode() + ": " + shorten(messageIn(http.getMessage()));
		}
		return "failed: " + shorten((cause.getMessage() != null) ? cause.getMessage() : "it gave no reason");
	}

	/**
	 * Returns the message in the body of an error. OpenAI writes
	 * <code>{"error": {"message": ...}}</code>, and a proxy may write anything.
	 */
	private static String messageIn(@Nullable String body) {
		if (!StringUtils.hasText(body)) {
			return "no reason was given";
		}
		try {
			JsonNode message = JsonMapper.shared().readTree(body).at("/error/message");
			return message.isString() ? message.asString() : body;
		}
		catch (JacksonException ex) {
			return body;
		}
	}

	private static String shorten(String text) {
		return (text.length() > MAX_QUOTE_LENGTH) ? text.substring(0, MAX_QUOTE_LENGTH) + "…" : text;
	}

}
