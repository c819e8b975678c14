package io.github.jsonguardrail.sample.invoice;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.function.Consumer;

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.problem.Problem;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import org.junit.jupiter.api.Test;

import org.springframework.http.MediaType;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.test.web.servlet.MvcResult;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.BDDMockito.given;
import static org.mockito.BDDMockito.then;
import static org.mockito.Mockito.mock;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;

/**
 * Forces each moment at which a browser can leave. The mock container never reports a
 * failed write, and neither does Tomcat where that write is the response's first.
 */
class ReadingControllerTests {

	private final SilentStream stream = new SilentStream();

	private final ScheduledFuture<?> heartbeats = mock();

	private Runnable heartbeat;

	private boolean browserLeft;

	@Test
	void callIsCancelledWhereTheBrowserLeftBeforeTheResponseBegan() throws Exception {
		this.browserLeft = true;
		request();
		this.heartbeat.run();
		assertCancelled();
	}

	@Test
	void callGoesOnUntilAHeartbeatFails() throws Exception {
		request();
		this.heartbeat.run();
		assertThat(this.stream.call).isNotDone();
		this.browserLeft = true;
		this.heartbeat.run();
		assertCancelled();
	}

	@Test
	void callIsCancelledWhereAnEventCannotBeSent() throws Exception {
		request();
		this.browserLeft = true;
		this.stream.retryListener.accept(List.of());
		assertCancelled();
	}

	@Test
	void callIsCancelledWhereTheContainerEndsTheRequest() throws Exception {
		request().getRequest().getAsyncContext().complete();
		assertCancelled();
	}

	private void assertCancelled() {
		assertThat(this.stream.call).isCancelled();
		then(this.heartbeats).should().cancel(false);
	}

	private MvcResult request() throws Exception {
		InvoiceReader reader = mock();
		given(reader.stream("text")).willReturn(this.stream);
		return MockMvcBuilders.standaloneSetup(new ReadingController(reader, mock(), scheduler()))
			.addFilter((request, response, chain) -> chain.doFilter(request, failingOnceTheBrowserLeft(response)))
			.build()
			.perform(post("/invoices/readings").contentType(MediaType.TEXT_PLAIN).content("text"))
			.andReturn();
	}

	/**
	 * Returns a scheduler that sends the first heartbeat before the controller returns,
	 * and leaves the later ones to the test.
	 */
	private TaskScheduler scheduler() {
		return new ThreadPoolTaskScheduler() {

			@Override
			public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant start, Duration delay) {
				ReadingControllerTests.this.heartbeat = task;
				task.run();
				return ReadingControllerTests.this.heartbeats;
			}

		};
	}

	private ServletResponse failingOnceTheBrowserLeft(ServletResponse response) {
		return new HttpServletResponseWrapper((HttpServletResponse) response) {

			@Override
			public void flushBuffer() throws IOException {
				if (ReadingControllerTests.this.browserLeft) {
					throw new IOException("Broken pipe");
				}
				super.flushBuffer();
			}

		};
	}

	/**
	 * A call whose model never sends a token.
	 */
	private static final class SilentStream implements TypedStream<Checked<Invoice>> {

		private final CompletableFuture<Checked<Invoice>> call = new CompletableFuture<>();

		private Consumer<List<Problem>> retryListener;

		@Override
		public TypedStream<Checked<Invoice>> onPreview(Consumer<? super Checked<Invoice>> listener) {
			return this;
		}

		@Override
		public TypedStream<Checked<Invoice>> onRetry(Consumer<List<Problem>> listener) {
			this.retryListener = listener;
			return this;
		}

		@Override
		public CompletableFuture<Checked<Invoice>> start() {
			return this.call;
		}

	}

}
