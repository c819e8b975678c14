package io.github.jsonguardrail.internal.tool;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.InvalidReplyException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts the rounds in a row in which a tool call was rejected. A service call is never
 * ended in mid-round, so that each tool call has its result in memory first. Thread-safe.
 */
final class ToolRounds {

	private static final Logger logger = LoggerFactory.getLogger(ToolRounds.class);

	private final List<Rejection> rejections = new ArrayList<>();

	/** Where the current round's rejections start in that list. */
	private int roundStart;

	private int rejectedInARow;

	private volatile @Nullable RuntimeException failure;

	/**
	 * Notes a rejected call.
	 * @return what the model is told
	 */
	synchronized String reject(Rejection rejection) {
		logger.debug("A call of the tool {} was rejected: {}", rejection.tool(), rejection.summary());
		this.rejections.add(rejection);
		return rejection.text();
	}

	/** Has the service call end with an exception once this round is over. */
	synchronized void fail(RuntimeException exception) {
		if (this.failure == null) {
			this.failure = exception;
		}
	}

	boolean hasFailed() {
		return this.failure != null;
	}

	/**
	 * Ends a round, and throws if no other may follow.
	 * @param site the service's method, for the message
	 * @param cause makes the exception's cause from its message and the rejected calls
	 */
	synchronized void end(Supplier<String> site,
			BiFunction<String, List<InvalidReplyException.Attempt>, InvalidReplyException> cause) {
		if (this.failure != null) {
			throw this.failure;
		}
		List<Rejection> round = this.rejections.subList(this.roundStart, this.rejections.size());
		this.roundStart = this.rejections.size();
		this.rejectedInARow = round.isEmpty() ? 0 : this.rejectedInARow + 1;
		if (round.stream().anyMatch((rejection) -> this.rejectedInARow >= rejection.maxAttempts())) {
			String summary = round.stream()
				.map((rejection) -> rejection.tool() + ": " + rejection.summary())
				.distinct()
				.collect(Collectors.joining("; "));
			List<InvalidReplyException.Attempt> attempts = this.rejections.stream()
				.map((rejection) -> new InvalidReplyException.Attempt(
						Objects.requireNonNullElse(rejection.request().arguments(), ""), rejection.problems()))
				.toList();
			throw new OutputGuardrailException(
					"Invalid tool call. %s had a tool call rejected in %d %s. Last problems: %s".formatted(site.get(),
							this.rejectedInARow, (this.rejectedInARow == 1) ? "round" : "rounds in a row", summary),
					cause.apply(summary, attempts));
		}
	}

}
