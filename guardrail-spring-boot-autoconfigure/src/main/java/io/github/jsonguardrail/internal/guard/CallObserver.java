package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Is told about guarded calls and checked tool calls, for meters and traces.
 */
public interface CallObserver {

	/** Starts to follow a call whose answer is guarded. */
	default Watch start(CallSite site) {
		return Watch.NONE;
	}

	/**
	 * Is told of a checked tool call, before the tool runs or in its place.
	 * @param service the name of the service's interface
	 * @param kinds the distinct kinds of problem, or none where the call is accepted
	 */
	default void toolCallChecked(String service, String method, String tool, List<Problem.Kind> kinds) {
	}

	/** Is told, in place of that, of a tool call that passed and is held for a person. */
	default void toolCallHeld(String service, String method, String tool) {
	}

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
	 * What a meter may know of a problem or a doubt, which is no text from the reply.
	 *
	 * @param kind its kind
	 * @param path the declared path of its property
	 */
	record ProblemTags(Problem.Kind kind, String path) {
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

		default void rejected(List<ProblemTags> problems, @Nullable TokenUsage usage) {
		}

		/** Is told how sure the model was of an answer as a whole, from 0 to 1. */
		default void rated(double confidence) {
		}

		/** Is told of the doubts with which the call's value is delivered. */
		default void doubted(List<ProblemTags> doubts) {
		}

		default void ended(Outcome outcome, @Nullable Throwable error) {
		}

	}

}
