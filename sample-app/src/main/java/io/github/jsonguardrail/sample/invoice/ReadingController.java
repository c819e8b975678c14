package io.github.jsonguardrail.sample.invoice;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

import io.github.jsonguardrail.sample.model.ModelFailures;

import org.springframework.context.annotation.Profile;
import org.springframework.http.MediaType;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/**
 * Serves an extraction as server-sent events, for the page under {@code static/}.
 */
@RestController
@Profile("web")
class ReadingController {

	private static final Duration TIME_LIMIT = Duration.ofMinutes(10);

	private static final Duration HEARTBEAT = Duration.ofSeconds(1);

	private final InvoiceReader reader;

	private final TaskScheduler scheduler;

	ReadingController(InvoiceReader reader, TaskScheduler scheduler) {
		this.reader = reader;
		this.scheduler = scheduler;
	}

	@GetMapping("/invoices/examples")
	List<SampleInvoice> examples() {
		return SampleInvoice.ALL;
	}

	@PostMapping(path = "/invoices/previews", consumes = MediaType.TEXT_PLAIN_VALUE)
	@SuppressWarnings("FutureReturnValueIgnored")
	SseEmitter previews(@RequestBody String text) {
		EventStream browser = new EventStream();
		// The time limit is on the call, so that it ends in an event like any failure.
		CompletableFuture<?> call = this.reader.stream(text)
			.onPreview((preview) -> browser.send("preview", preview))
			.onRetry((problems) -> browser.send("rejected", problems))
			.start()
			.orTimeout(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
		browser.whenClosed(() -> call.cancel(true));
		// The first heartbeat waits too. Tomcat logs an error for a write that fails
		// while its own thread still has the request.
		Future<?> heartbeat = this.scheduler.scheduleWithFixedDelay(browser::sendHeartbeat,
				Instant.now().plus(HEARTBEAT), HEARTBEAT);
		call.whenComplete((answer, failure) -> {
			heartbeat.cancel(false);
			if (failure == null) {
				browser.sendLast("review", answer);
			}
			else if (!call.isCancelled()) {
				browser.sendLast("failed", ModelFailures.describe(failure));
			}
		});
		return browser.emitter();
	}

}
