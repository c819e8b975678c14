package io.github.jsonguardrail.sample.model;

import java.net.ConnectException;
import java.net.http.HttpTimeoutException;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.HttpException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.util.StringUtils;

/**
 * Tells the person at a screen why the model gave no reply, and what to do. Technical
 * details go to the log.
 */
public final class ModelFailures {

	private static final Logger logger = LoggerFactory.getLogger(ModelFailures.class);

	private static final String ASK_FOR_HELP = " Tell whoever runs this application.";

	private ModelFailures() {
	}

	public static ProblemDetail describe(Throwable failure) {
		for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
			if (cause instanceof UnscriptedTextException) {
				return ProblemDetail.forStatusAndDetail(HttpStatus.UNPROCESSABLE_CONTENT, cause.getMessage());
			}
			if (cause instanceof ContentFilteredException && cause.getCause() == null) {
				return ProblemDetail.forStatusAndDetail(HttpStatus.UNPROCESSABLE_CONTENT,
						"The model declined to answer. It said: “" + cause.getMessage() + "”");
			}
			if (cause instanceof TimeoutException || cause instanceof HttpTimeoutException) {
				return ProblemDetail.forStatusAndDetail(HttpStatus.GATEWAY_TIMEOUT,
						"The model did not finish in time. Try again, or try a shorter text.");
			}
			if (cause instanceof ConnectException) {
				return badGateway("The model's server cannot be reached. Check that it is running, and try again.");
			}
			if (cause instanceof HttpException response) {
				return badGateway(explain(response));
			}
		}
		logger.warn("The model gave no reply", failure);
		return badGateway("The model's reply did not arrive in full. Try again.");
	}

	private static String explain(HttpException response) {
		int status = response.statusCode();
		if (status == 401 || status == 403) {
			// The server's own message may quote the key, so it is not even logged.
			return "The model's server refused the key (sample.model.api-key)." + ASK_FOR_HELP;
		}
		logger.warn("The model's server answered with status {}: {}", status, response.getMessage());
		String advice = (status == 429) ? "The model's server is busy. Try again in a minute."
				: (status >= 500) ? "The model's server is out of order. Try again later."
						: "The model's server refused the request." + ASK_FOR_HELP;
		return advice + messageIn(response.getMessage()).map((message) -> " It said: “" + message + "”").orElse("");
	}

	/**
	 * Returns the message of a body such as <code>{"error": {"message": ...}}</code>. Any
	 * other body, such as a proxy's HTML, is not meant for a person.
	 */
	private static Optional<String> messageIn(@Nullable String body) {
		try {
			return Optional.ofNullable(body)
				.flatMap((json) -> JsonMapper.shared().readTree(json).at("/error/message").stringValueOpt())
				.map((message) -> StringUtils.truncate(message, 300));
		}
		catch (JacksonException ex) {
			return Optional.empty();
		}
	}

	private static ProblemDetail badGateway(String detail) {
		return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_GATEWAY, detail);
	}

}
