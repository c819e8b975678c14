package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.context.annotation.Profile;
import org.springframework.http.MediaType;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter.SseEventBuilder;

/**
 * Serves an extraction as server-sent events, for the page under {@code static/}.
 */
@RestController
@Profile("web")
class PreviewController {

	private static final Logger logger = LoggerFactory.getLogger(PreviewController.class);

	private static final Duration TIME_LIMIT = Duration.ofMinutes(10);

	private static final Duration HEARTBEAT = Duration.ofSeconds(1);

	private final InvoiceReader reader;

	private final TaskScheduler scheduler;

	PreviewController(InvoiceReader reader, TaskScheduler scheduler) {
		this.reader = reader;
		this.scheduler = scheduler;
	}

	@GetMapping("/invoices/examples")
	List<Example> examples() {
		return Resources.INVOICES.stream().map((name) -> new Example(name, Resources.invoice(name))).toList();
	}

	@PostMapping(path = "/invoices/previews", consumes = MediaType.TEXT_PLAIN_VALUE)
	@SuppressWarnings("FutureReturnValueIgnored")
	SseEmitter previews(@RequestBody String text) {
		// The time limit is on the call, so that it ends in an event like any failure.
		SseEmitter browser = new SseEmitter(0L);
		CompletableFuture<Invoice> call = this.reader.stream(text)
			.onPreview((preview) -> send(browser, event("preview", preview)))
			.onRetry((problems) -> send(browser, event("rejected", problems)))
			.start()
			.orTimeout(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
		// Only a failed write shows that a browser has gone, and a model can be silent.
		Future<?> heartbeat = this.scheduler.scheduleWithFixedDelay(() -> send(browser, SseEmitter.event().comment("")),
				HEARTBEAT);
		browser.onCompletion(() -> call.cancel(true));
		call.whenComplete((invoice, failure) -> {
			heartbeat.cancel(false);
			if (!call.isCancelled()) {
				send(browser,
						(failure == null) ? event("invoice", invoice) : event("failed", Failures.describe(failure)));
				browser.complete();
			}
		});
		return browser;
	}

	/**
	 * JSON escapes line breaks, so a model's text cannot start an event of its own.
	 */
	private static SseEventBuilder event(String name, Object data) {
		return SseEmitter.event().name(name).data(data, MediaType.APPLICATION_JSON);
	}

	private static void send(SseEmitter browser, SseEventBuilder event) {
		try {
			browser.send(event);
		}
		catch (IOException | IllegalStateException ex) {
			logger.debug("The browser has gone, and the container ends its request", ex);
		}
	}

	record Example(String name, String text) {
	}

}
