package io.github.jsonguardrail.sample;

import dev.langchain4j.exception.LangChain4jException;
import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.InvalidReplyException;

import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile("web")
class InvoiceController {

	private final InvoiceReader reader;

	InvoiceController(InvoiceReader reader) {
		this.reader = reader;
	}

	@PostMapping(path = "/invoices", consumes = MediaType.TEXT_PLAIN_VALUE)
	Invoice extract(@RequestBody String text) {
		return this.reader.extract(text);
	}

	@ExceptionHandler
	ProblemDetail noInvoice(OutputGuardrailException ex) {
		ProblemDetail detail = ProblemDetail.forStatusAndDetail(HttpStatus.UNPROCESSABLE_CONTENT, ex.getMessage());
		if (ex.getCause() instanceof InvalidReplyException invalid) {
			detail.setProperty("attempts", invalid.attempts().size());
			detail.setProperty("problems", invalid.problems());
		}
		return detail;
	}

	@ExceptionHandler
	ProblemDetail modelFailed(LangChain4jException ex) {
		return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_GATEWAY,
				"The model's server failed: " + ex.getClass().getSimpleName());
	}

}
