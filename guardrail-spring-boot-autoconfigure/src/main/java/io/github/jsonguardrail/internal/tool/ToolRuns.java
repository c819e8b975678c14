package io.github.jsonguardrail.internal.tool;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.exception.AsyncNotSupportedException;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.internal.Exceptions;
import dev.langchain4j.service.tool.ToolExecutionResult;
import org.jspecify.annotations.Nullable;

/**
 * The tools that have run in one service call. Thread-safe, since the tools of one reply
 * may run side by side.
 */
final class ToolRuns {

	private final List<Run> runs = new ArrayList<>();

	/** The runs that succeeded, less those that have been rolled back. */
	private final List<Run> inEffect = new ArrayList<>();

	/**
	 * Starts a tool, and notes its outcome. What it throws is thrown on as it is, for
	 * LangChain4j's error handlers.
	 * @param arguments the arguments that it runs with
	 */
	CompletableFuture<ToolExecutionResult> record(ToolExecutionRequest request, @Nullable String arguments,
			Supplier<CompletableFuture<ToolExecutionResult>> tool) {
		LocalDateTime start = now();
		BiConsumer<ToolExecutionResult, @Nullable Throwable> ended = (result, error) -> {
			if (error == null || hasRun(error)) {
				add(new Run(request, arguments, (error == null) ? result : toResult(error), start, now()));
			}
		};
		try {
			return tool.get().whenComplete(ended);
		}
		catch (Throwable ex) {
			ended.accept(null, ex);
			throw ex;
		}
	}

	private static LocalDateTime now() {
		return LocalDateTime.now(ZoneId.systemDefault());
	}

	/** An executor throws these two before it reaches its tool. */
	private static boolean hasRun(Throwable error) {
		Throwable cause = Exceptions.unwrapCompletionException(error);
		return !(cause instanceof ToolArgumentsException || cause instanceof AsyncNotSupportedException);
	}

	private static ToolExecutionResult toResult(Throwable error) {
		Throwable thrown = Exceptions.unwrapCompletionException(error);
		Throwable cause = (thrown instanceof ToolExecutionException && thrown.getCause() != null) ? thrown.getCause()
				: thrown;
		return ToolExecutionResult.builder().isError(true).resultText(cause.toString()).build();
	}

	private synchronized void add(Run run) {
		this.runs.add(run);
		if (!run.result().isError()) {
			this.inEffect.add(run);
		}
	}

	/**
	 * Returns the latest run in effect of a tool with these arguments, if there is one.
	 */
	synchronized @Nullable Run findInEffect(String tool, @Nullable String arguments) {
		int index = indexInEffect(tool, arguments);
		return (index >= 0) ? this.inEffect.get(index) : null;
	}

	/** Finds a run as {@link #findInEffect} does, and notes that it is rolled back. */
	synchronized @Nullable Run rollBack(String tool, @Nullable String arguments) {
		int index = indexInEffect(tool, arguments);
		return (index >= 0) ? this.inEffect.remove(index) : null;
	}

	private int indexInEffect(String tool, @Nullable String arguments) {
		int index = this.inEffect.size() - 1;
		while (index >= 0 && !this.inEffect.get(index).isOf(tool, arguments)) {
			index--;
		}
		return index;
	}

	/** Returns all runs in the order in which they ended, the failed ones included. */
	synchronized List<Run> all() {
		return List.copyOf(this.runs);
	}

	/**
	 * One run of a tool.
	 *
	 * @param request the model's call
	 * @param arguments the arguments that the tool ran with
	 * @param result what it returned, or an error result where it threw
	 * @param start when it started
	 * @param finish when it ended
	 */
	record Run(ToolExecutionRequest request, @Nullable String arguments, ToolExecutionResult result,
			LocalDateTime start, LocalDateTime finish) {

		boolean isOf(String tool, @Nullable String otherArguments) {
			return this.request.name().equals(tool) && (Objects.equals(this.request.arguments(), otherArguments)
					|| ArgumentsJson.areEqual(this.arguments, otherArguments));
		}

	}

}
