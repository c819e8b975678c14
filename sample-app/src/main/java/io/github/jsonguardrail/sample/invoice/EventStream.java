package io.github.jsonguardrail.sample.invoice;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.http.MediaType;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter.SseEventBuilder;

/**
 * Sends server-sent events to one browser, and notices when that browser has left.
 */
final class EventStream {

	private static final Logger logger = LoggerFactory.getLogger(EventStream.class);

	private static final long NO_TIMEOUT = 0;

	private final SseEmitter emitter = new SseEmitter(NO_TIMEOUT);

	private final CompletableFuture<Void> closed = new CompletableFuture<>();

	EventStream() {
		this.emitter.onCompletion(() -> this.closed.complete(null));
	}

	SseEmitter emitter() {
		return this.emitter;
	}

	/**
	 * Runs an action when no more events can be sent, or at once if that is already so.
	 */
	@SuppressWarnings("FutureReturnValueIgnored")
	void whenClosed(Runnable action) {
		this.closed.thenRun(action);
	}

	/**
	 * Sends the data as JSON. JSON escapes line breaks, so a model's text cannot start an
	 * event of its own.
	 */
	void send(String name, Object data) {
		write(SseEmitter.event().name(name).data(data, MediaType.APPLICATION_JSON));
	}

	void sendLast(String name, Object data) {
		send(name, data);
		this.emitter.complete();
	}

	/**
	 * Sends an empty comment. Only a failed write shows that a browser has left, so this
	 * finds out while the model is silent.
	 */
	void sendHeartbeat() {
		write(SseEmitter.event().comment(""));
	}

	private void write(SseEventBuilder event) {
		try {
			this.emitter.send(event);
		}
		catch (IOException | IllegalStateException ex) {
			// The emitter's onCompletion is not enough. It never runs where the first
			// write fails while Spring MVC and Tomcat are still starting the response.
			logger.debug("The browser has left", ex);
			this.closed.complete(null);
		}
	}

}
