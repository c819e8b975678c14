package io.github.jsonguardrail.manual;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import io.github.jsonguardrail.TypedStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * A recipe to copy: the answer so far, for a page that cannot show a preview for each
 * token. Each update replaces the one before it, so a slow subscriber may skip some.
 *
 * @param <T> the output type
 * @param value the answer so far, or null when the model starts again
 * @param checked whether this is the last update, which has the checked value
 */
record Update<T>(@Nullable T value, boolean checked) {

	/**
	 * Gives at most one update in each period, and always ends in the checked value. Each
	 * subscription makes a call of its own, and cancelling it stops the model.
	 */
	static <T> Flux<Update<T>> flux(Supplier<TypedStream<T>> call, Duration period) {
		return Flux.<Update<T>>create((sink) -> {
			CompletableFuture<T> answer = call.get()
				.onPreview((draft) -> sink.next(new Update<>(draft, false)))
				.onRetry((problems) -> sink.next(new Update<>(null, false)))
				.start();
			sink.onDispose(() -> answer.cancel(true));
			answer.whenComplete((value, error) -> {
				if (error != null) {
					sink.error(error);
				}
				else {
					sink.next(new Update<>(value, true)).complete();
				}
			});
		}).sample(period).onBackpressureLatest();
	}

}
