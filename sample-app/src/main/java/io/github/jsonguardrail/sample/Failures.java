package io.github.jsonguardrail.sample;

import java.net.ConnectException;
import java.util.concurrent.TimeoutException;

import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.InvalidReplyException;

import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;

/**
 * Tells an HTTP client why a call gave no invoice.
 */
final class Failures {

	private Failures() {
	}

	static ProblemDetail describe(Throwable failure) {
		if (failure instanceof TimeoutException) {
			return ProblemDetail.forStatusAndDetail(HttpStatus.GATEWAY_TIMEOUT, "The model did not finish in time");
		}
		if (failure.getCause() instanceof ConnectException) {
			return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_GATEWAY, "The model's server cannot be reached");
		}
		if (!(failure instanceof OutputGuardrailException)) {
			// The message of a provider's error may quote a key.
			return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_GATEWAY,
					"The model's server failed: " + failure.getClass().getSimpleName());
		}
		ProblemDetail detail = ProblemDetail.forStatusAndDetail(HttpStatus.UNPROCESSABLE_CONTENT, failure.getMessage());
		if (failure.getCause() instanceof InvalidReplyException invalid) {
			detail.setProperty("attempts", invalid.attempts().size());
			detail.setProperty("problems", invalid.problems());
		}
		return detail;
	}

}
