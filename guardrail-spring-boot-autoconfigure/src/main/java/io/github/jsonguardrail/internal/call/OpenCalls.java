package io.github.jsonguardrail.internal.call;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import org.jspecify.annotations.Nullable;

/** The tool calls of one reply that have no result yet. */
public final class OpenCalls {

	/** Calls may share an id, or have none. Their results then come in their order. */
	private final Map<@Nullable String, Deque<ToolExecutionRequest>> byId = new LinkedHashMap<>();

	public OpenCalls(List<ToolExecutionRequest> calls) {
		calls.forEach((call) -> this.byId.computeIfAbsent(call.id(), (id) -> new ArrayDeque<>(1)).add(call));
	}

	/** Notes a result, and returns whether a call was waiting for it. */
	public boolean answer(ToolExecutionResultMessage result) {
		Deque<ToolExecutionRequest> calls = this.byId.get(result.id());
		return calls != null && calls.poll() != null;
	}

	public List<ToolExecutionRequest> remaining() {
		return this.byId.values().stream().flatMap(Deque::stream).toList();
	}

}
