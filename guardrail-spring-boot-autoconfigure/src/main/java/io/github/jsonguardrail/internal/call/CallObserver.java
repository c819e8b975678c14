package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Is told about guarded calls, for metrics and traces.
 */
public interface CallObserver {

	Watch start(CallSite site);

	/**
	 * How a call ended.
	 */
	enum Outcome {

		SUCCESS, INVALID, ERROR, CANCELLED;

		/**
		 * Returns the outcome of a call that ended in an exception.
		 */
		public static Outcome of(Throwable error) {
			return (error.getCause() instanceof InvalidReplyException) ? INVALID
					: (error instanceof CancellationException) ? CANCELLED : ERROR;
		}

	}

	/**
	 * A problem or a doubt, without any text from the reply.
	 *
	 * @param kind its kind
	 * @param path the declared path of its property
	 */
	record Finding(Problem.Kind kind, String path) {
	}

	/**
	 * Follows one call. Its methods may be called on different threads.
	 */
	interface Watch {

		Watch NONE = new Watch() {
		};

		default <R> Supplier<R> aroundModel(Supplier<R> modelCall) {
			return modelCall;
		}

		default void accepted(boolean repaired) {
		}

		default void rejected(List<Finding> problems, @Nullable TokenUsage usage) {
		}

		/** Is told of the doubts with which the call's value is delivered. */
		default void doubted(List<Finding> doubts) {
		}

		default void ended(Outcome outcome, @Nullable Throwable error) {
		}

	}

}
