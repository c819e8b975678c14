package io.github.jsonguardrail.internal.call.tool;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.exception.AsyncNotSupportedException;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.internal.Exceptions;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionResult;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.ToolRun;
import io.github.jsonguardrail.internal.guard.Input;
import org.jspecify.annotations.Nullable;

/** Makes the results that the starter gives a model, and converts those of tools. */
public final class ToolResults {

	/** The attribute that marks a result which was given again, with no second run. */
	private static final String REPLAYED = "guardrail.replayed";

	/**
	 * Marks a result that the starter wrote, so that {@code @Verbatim} does not take it
	 * for input.
	 */
	static final Map<String, Object> OWN_WORDS = Map.of(Input.NO_SOURCE, true);

	/** The attribute of a held call's result. Its value is the action's id. */
	private static final String ACTION_ID = "guardrail.action-id";

	private static final String HELD = "This call has not run. It awaits approval by a person, and will run only if "
			+ "they agree. Do not make it again. Tell the user that it is pending, and do not say that it is done.";

	private static final String RAN_ALREADY = "This call did not run again, since the same call has already run. "
			+ "A further call would be a second action. The earlier result:\n";

	private ToolResults() {
	}

	/** Returns the result for a tool call that comes after its service call has ended. */
	public static CompletableFuture<ToolExecutionResult> notRun() {
		return CompletableFuture.completedFuture(ended());
	}

	static ToolExecutionResult ended() {
		return error("Error: the tool did not run, since the request has ended.");
	}

	/** Returns whether a result is that of an earlier run, given again. */
	public static boolean isReplayed(ToolExecution execution) {
		return execution.attributes().containsKey(REPLAYED);
	}

	static ToolExecutionResult error(String text) {
		return ToolExecutionResult.builder().isError(true).resultText(text).attributes(OWN_WORDS).build();
	}

	/** Returns whether the attributes of a result are those of a held call. */
	public static boolean isHeld(Map<String, Object> attributes) {
		return attributes.containsKey(ACTION_ID);
	}

	/**
	 * Returns the result for a held call. The model is not told the reason, which is for
	 * the person who decides.
	 */
	static ToolExecutionResult held(String actionId) {
		return ToolExecutionResult.builder()
			.resultText(HELD)
			.attributes(Map.of(Input.NO_SOURCE, true, ACTION_ID, actionId))
			.build();
	}

	/** Returns the result for a call that has used up the replay of an earlier run. */
	static ToolExecutionResult replayed(ToolRun.Result earlier) {
		List<Content> contents = new ArrayList<>(earlier.contents().get());
		// Some clients take only one piece of text as a result.
		if (!contents.isEmpty() && contents.get(0) instanceof TextContent first) {
			contents.set(0, TextContent.from(RAN_ALREADY + first.text()));
		}
		else {
			contents.add(0, TextContent.from(RAN_ALREADY));
		}
		Map<String, Object> attributes = new HashMap<>(earlier.attributes());
		attributes.putAll(OWN_WORDS);
		attributes.put(REPLAYED, true);
		return ToolExecutionResult.builder()
			.result(earlier.value())
			.resultContents(contents)
			.attributes(attributes)
			.build();
	}

	static ToolRun.Result of(ToolExecutionResult result) {
		return new ToolRun.Result(result.result(), result::resultContents, result.attributes(), result.isError(),
				ToolRun.now());
	}

	/** Returns the result of a run that threw, or null where the tool was not reached. */
	static ToolRun.@Nullable Result of(Throwable error) {
		Throwable thrown = Exceptions.unwrapCompletionException(error);
		if (thrown instanceof ToolArgumentsException || thrown instanceof AsyncNotSupportedException) {
			return null;
		}
		Throwable cause = (thrown instanceof ToolExecutionException && thrown.getCause() != null) ? thrown.getCause()
				: thrown;
		return new ToolRun.Result(null, () -> List.of(TextContent.from(cause.toString())), Map.of(), true,
				ToolRun.now());
	}

	/** Returns the tools that have run in a call, as a {@code Result} would list them. */
	public static List<ToolExecution> executionsOf(CallRecord call, InvocationContext invocation) {
		List<ToolExecution> executions = new ArrayList<>();
		for (ToolRun run : call.runs().all()) {
			ToolRun.Result result = run.result().getNow(null);
			if (result != null) {
				executions.add(ToolExecution.builder()
					.request(run.request())
					.result(ToolExecutionResult.builder()
						.result(result.value())
						.resultContents(result.contents().get())
						.attributes(result.attributes())
						.isError(result.isError())
						.build())
					.startTime(run.start())
					.finishTime(result.finish())
					.invocationContext(invocation)
					.build());
			}
		}
		return executions;
	}

}
