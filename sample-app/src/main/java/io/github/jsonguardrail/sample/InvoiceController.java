package io.github.jsonguardrail.sample;

import dev.langchain4j.exception.LangChain4jException;

import org.springframework.context.annotation.Profile;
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
	ProblemDetail noInvoice(LangChain4jException ex) {
		return Failures.describe(ex);
	}

}
