package io.github.jsonguardrail.sample.invoice;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.sample.model.ModelFailures;
import io.github.jsonguardrail.sample.model.ModelProperties;
import io.github.jsonguardrail.sample.model.UnscriptedTextException;
import org.jspecify.annotations.Nullable;

import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/**
 * Serves a reading as server-sent events, for the page under {@code static/}.
 */
@RestController
@Profile("web")
class ReadingController {

	private static final Duration HEARTBEAT = Duration.ofSeconds(1);

	static final int MAX_TEXT_LENGTH = 50_000;

	private final InvoiceReader reader;

	private final InvoiceScript script;

	private final TaskScheduler scheduler;

	ReadingController(InvoiceReader reader, InvoiceScript script, TaskScheduler scheduler) {
		this.reader = reader;
		this.script = script;
		this.scheduler = scheduler;
	}

	@GetMapping("/invoices/samples")
	Samples samples() {
		return new Samples(SampleInvoice.ALL, this.script.isInUse());
	}

	@PostMapping(path = "/invoices/readings", consumes = MediaType.TEXT_PLAIN_VALUE)
	@SuppressWarnings("FutureReturnValueIgnored")
	SseEmitter read(@RequestBody(required = false) @Nullable String body) {
		String text = Objects.requireNonNullElse(body, "");
		this.script.checkCanRead(text);
		if (text.isBlank() || text.length() > MAX_TEXT_LENGTH) {
			throw new ResponseStatusException(HttpStatus.BAD_REQUEST,
					"Paste the text of one invoice, of at most " + MAX_TEXT_LENGTH + " characters.");
		}
		EventStream browser = new EventStream();
		// The time limit is on the call, so that it ends in an event like any failure.
		CompletableFuture<Checked<Invoice>> call = this.reader.stream(text)
			.onPreview((preview) -> browser.send("preview", preview.value()))
			.onRejected((attempt) -> browser.send("rejected", attempt))
			.onRetry((problems) -> browser.send("retry", Map.of()))
			.start()
			.orTimeout(ModelProperties.TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
		browser.whenClosed(() -> call.cancel(true));
		// The first heartbeat waits too. Tomcat logs an error for a write that fails
		// while its own thread still has the request.
		Future<?> heartbeat = this.scheduler.scheduleWithFixedDelay(browser::sendHeartbeat,
				Instant.now().plus(HEARTBEAT), HEARTBEAT);
		call.whenComplete((answer, failure) -> {
			heartbeat.cancel(false);
			if (failure == null) {
				browser.sendLast("read", new Reading(answer, answer.examples()));
			}
			else if (!call.isCancelled()) {
				browser.sendLast("failed", describe(failure));
			}
		});
		return browser.emitter();
	}

	@ExceptionHandler(UnscriptedTextException.class)
	ProblemDetail describe(Throwable failure) {
		return (failure instanceof OutputGuardrailException) ? ProblemDetail.forStatusAndDetail(
				HttpStatus.UNPROCESSABLE_CONTENT,
				"The model gave no usable reply. Check that the text is a whole invoice, or fill it in yourself.")
				: ModelFailures.describe(failure);
	}

	/**
	 * The JSON of a {@code Checked} leaves its examples out, since they hold other
	 * documents.
	 */
	record Reading(Checked<Invoice> checked, List<Example<?>> examples) {
	}

	record Samples(List<SampleInvoice> invoices, boolean scripted) {
	}

}
