package io.github.jsonguardrail.support;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import io.github.jsonguardrail.TypedStream;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;

/**
 * Waits for the end of whatever a service method returned.
 */
public final class Streams {

	private static final Duration PATIENCE = Duration.ofSeconds(30);

	private Streams() {
	}

	/**
	 * Returns the value, or the joined text of a stream. A failure is thrown as it is.
	 */
	public static Object outcome(Object returned) {
		if (returned instanceof TypedStream<?> typed) {
			return outcome(typed.start());
		}
		if (returned instanceof TokenStream stream) {
			StringBuffer text = new StringBuffer();
			CompletableFuture<String> end = new CompletableFuture<>();
			stream.onPartialResponse(text::append)
				.onCompleteResponse((response) -> end.complete(text.toString()))
				.onError(end::completeExceptionally)
				.start();
			return outcome(end);
		}
		if (returned instanceof Flow.Publisher<?> publisher) {
			return outcome(JdkFlowAdapter.flowPublisherToFlux(publisher));
		}
		if (returned instanceof Flux<?> flux) {
			return outcome(flux.map(Object::toString).collect(Collectors.joining()).toFuture());
		}
		if (returned instanceof CompletionStage<?> stage) {
			try {
				return outcome(
						stage.toCompletableFuture().copy().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join());
			}
			catch (CompletionException ex) {
				throw (ex.getCause() instanceof RuntimeException cause) ? cause : ex;
			}
		}
		return (returned instanceof Result<?> result) ? result.content() : returned;
	}

}
