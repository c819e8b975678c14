package io.github.jsonguardrail.internal.tool;

import java.util.HashMap;
import java.util.Map;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.tool.ToolExecutionResult;
import org.jspecify.annotations.Nullable;

/**
 * What the tools have done in one service call. Thread-safe.
 * <p>
 * It must not refer to the call's {@code InvocationContext}, since a call that its model
 * has dropped is noticed by that context becoming unreachable.
 */
public final class ToolLedger {

	/** The attribute that marks a result which was given again, with no second run. */
	static final String REPLAYED = "guardrail.replayed";

	private final ToolRuns runs = new ToolRuns();

	private volatile boolean reprompted;

	/**
	 * Notes a reply that the service has received. One without tool calls is an answer,
	 * so any later request of this call is a reprompt by a guardrail of the user's.
	 */
	public void replyReceived(ChatResponse response) {
		if (!response.aiMessage().hasToolExecutionRequests()) {
			this.reprompted = true;
		}
	}

	/** Notes that the attempt loop has rejected a reply, which the service never sees. */
	public void replyRejected() {
		this.reprompted = true;
	}

	ToolRuns runs() {
		return this.runs;
	}

	/**
	 * Returns the earlier result for a call that repeats a successful one after a
	 * reprompt, or else null. Before any reprompt, a model that repeats a call means it,
	 * as when it polls.
	 */
	@Nullable ToolExecutionResult replay(String tool, @Nullable String arguments) {
		ToolRuns.Run earlier = this.reprompted ? this.runs.findInEffect(tool, arguments) : null;
		if (earlier == null) {
			return null;
		}
		ToolExecutionResult result = earlier.result();
		Map<String, Object> attributes = new HashMap<>(result.attributes());
		attributes.put(REPLAYED, true);
		return ToolExecutionResult.builder()
			.result(result.result())
			.resultContents(result.resultContents())
			.attributes(attributes)
			.build();
	}

}
