package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.stream.Collectors;

import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.grounding.CallQuestion;
import io.github.jsonguardrail.problem.Problem;

/**
 * A tool whose calls can wait for a person, since any JVM finds it again by its service's
 * bean. It turns a call into what is stored, and that back into a call. Thread-safe.
 *
 * @param address where it is found
 * @param tool its checks and its method
 * @param memoryIds what stores the memory ids of its service
 */
record HoldableTool(HoldableTools.Address address, MethodTool tool, MemoryIds memoryIds) {

	private static final String BY_NAME = "every call of this tool needs approval";

	private static final String UNWRITABLE_RESULT = "(The tool has run, but its result cannot be written as text.)";

	/**
	 * Returns what is equal for calls that are the same action, or null where the memory
	 * id cannot be stored. Without a memory id, only one service call can repeat an
	 * action.
	 */
	@Nullable String fingerprintOf(Action action, InvocationContext invocation) {
		MemoryIds.Stored id = this.memoryIds.write(invocation.chatMemoryId());
		return (id != null) ? fingerprintOf(action, id, invocation) : null;
	}

	private String fingerprintOf(Action action, MemoryIds.Stored id, InvocationContext invocation) {
		String serviceCall = CallQuestion.hasMemoryId(invocation) ? "" : invocation.invocationId().toString();
		return action
			.digestWith(List.of(this.address.bean(), this.address.serviceType(), id.type(), id.json(), serviceCall));
	}

	/**
	 * Returns a checked call as it is stored.
	 * @param json its arguments
	 * @param doubts why it is held, or none where the name of its tool is the reason
	 * @throws UnholdableCallException if its memory id would not come back equal
	 */
	HeldCall toHeldCall(String json, List<Problem> doubts, Action action, InvocationContext invocation) {
		MemoryIds.Stored id = this.memoryIds.write(invocation.chatMemoryId());
		if (id == null) {
			throw new UnholdableCallException(this.memoryIds.whyUnstorable(invocation.chatMemoryId()));
		}
		return new HeldCall(this.address.bean(), this.address.serviceType(), this.address.tool(),
				ParameterSignature.of(this.tool), new StoredArguments(this.tool, invocation).writeOut(json),
				reasonOf(doubts), id.type(), id.json(), fingerprintOf(action, id, invocation));
	}

	/**
	 * Returns why a call was stopped, for a person to read. Each problem has a line, and
	 * a call that has none was held by its tool's name.
	 */
	static String reasonOf(List<Problem> problems) {
		if (problems.isEmpty()) {
			return BY_NAME;
		}
		return problems.stream()
			.map((problem) -> problem.path().equals("$") ? problem.message() : problem.toString())
			.collect(Collectors.joining("\n"));
	}

	/**
	 * Checks a stored call again. Doubts are passed over, since a person has seen the
	 * call, and there is no input in which to look for its values.
	 */
	HeldCallRunner.Recheck recheck(HeldCall call) {
		if (!ParameterSignature.of(this.tool).equals(call.parameters())) {
			return new HeldCallRunner.Unavailable(
					"the parameters of the tool '%s' have changed since the call was held, from %s to %s"
						.formatted(call.tool(), call.parameters(), ParameterSignature.of(this.tool)));
		}
		Object memoryId = this.memoryIds.read(new MemoryIds.Stored(call.memoryIdType(), call.memoryId()));
		if (memoryId == null) {
			return new HeldCallRunner.Unavailable("its memory id can no longer be read as a " + call.memoryIdType());
		}
		Input input = Input.ofCall(List.of(), memoryId, () -> CallQuestion.ofRequest(List.of())).forTool();
		Verdict verdict = this.tool.description().pipeline().review(bind(call, memoryId), input, true);
		// The values are bound afresh for the run, since a rule may have changed its own.
		if (verdict instanceof Verdict.Accepted && bind(call, memoryId) instanceof Verdict.Accepted stored) {
			List<@Nullable Object> values = ((MethodArguments) stored.value()).values();
			return new HeldCallRunner.Ready(this.tool.method(), values, () -> run(values));
		}
		return new HeldCallRunner.Rejected(verdict.problems());
	}

	private Verdict bind(HeldCall call, Object memoryId) {
		return this.tool.bindStored(call.arguments(), InvocationContext.builder().chatMemoryId(memoryId).build());
	}

	private String run(List<@Nullable Object> values) throws Exception {
		ToolMethod method = this.tool.method();
		try {
			return textOf(
					new MethodInvoker(new ToolMethod(method.bean(), method.declared(), method.invoked(), true), values)
						.call());
		}
		catch (ToolExecutionException ex) {
			throw (ex.getCause() instanceof Exception thrown) ? thrown : ex;
		}
	}

	/** The tool has run by now, so nothing here may make it look as if it had failed. */
	private static String textOf(ToolExecutionResult result) {
		try {
			return result.resultContents()
				.stream()
				.map((content) -> (content instanceof TextContent text) ? text.text() : "(" + content.type() + ")")
				.collect(Collectors.joining("\n"));
		}
		catch (RuntimeException ex) {
			return UNWRITABLE_RESULT;
		}
	}

	/** Says why a call cannot be stored, with no value of the call's. */
	static final class UnholdableCallException extends IllegalStateException {

		private static final long serialVersionUID = 1L;

		UnholdableCallException(String reason) {
			super(reason);
		}

	}

}
