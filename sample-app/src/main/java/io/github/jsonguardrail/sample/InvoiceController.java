package io.github.jsonguardrail.sample;

import java.net.ConnectException;

import dev.langchain4j.exception.LangChain4jException;
import io.github.jsonguardrail.Checked;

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
	Checked<Invoice> extract(@RequestBody String text) {
		return this.reader.extract(text);
	}

	// LangChain4j wraps a refused connection in a plain RuntimeException.
	@ExceptionHandler({ LangChain4jException.class, ConnectException.class })
	ProblemDetail noInvoice(RuntimeException ex) {
		return Failures.describe(ex);
	}

}
