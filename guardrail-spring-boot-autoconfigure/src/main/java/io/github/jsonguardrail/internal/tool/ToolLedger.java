package io.github.jsonguardrail.internal.tool;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.event.AiServiceRequestIssuedEvent;
import dev.langchain4j.observability.api.event.AiServiceResponseReceivedEvent;
import dev.langchain4j.observability.api.event.ToolExecutedEvent;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionResult;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.internal.call.TokenUsages;
import io.github.jsonguardrail.internal.check.Input;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What the tools have been asked and have done in one service call. The rounds come one
 * after another, but the tools of a round may read and write it side by side.
 * <p>
 * It must not refer to the call's {@code InvocationContext}, since a call that its model
 * has dropped is noticed by that context becoming unreachable.
 */
public final class ToolLedger {

	/** The attribute that marks a result which was given again, with no second run. */
	static final String REPLAYED = "guardrail.replayed";

	private final String service;

	private final String method;

	private final Function<List<ChatMessage>, Input> inputs;

	private final Object memoryId;

	private final ToolRuns runs = new ToolRuns();

	private final ToolRounds rounds = new ToolRounds();

	private final Set<List<Content>> errors = ConcurrentHashMap.newKeySet();

	private volatile Input input = Input.UNKNOWN;

	private volatile List<ToolSpecification> offered = List.of();

	private volatile @Nullable ToolExecutionRequest endOfCutReply;

	private volatile @Nullable TokenUsage spent;

	private volatile boolean calledTools;

	/** Whether the service has had an answer, so that any later request is a reprompt. */
	private volatile boolean answered;

	/** Whether the attempt loop has rejected a reply, which the service never sees. */
	private volatile boolean rejectedReply;

	/**
	 * Starts the ledger of a call.
	 * @param inputs makes what tool calls may quote from the messages of a request
	 */
	public ToolLedger(InvocationContext invocation, Function<List<ChatMessage>, Input> inputs) {
		this.service = invocation.interfaceName();
		this.method = invocation.methodName();
		this.inputs = inputs;
		this.memoryId = invocation.chatMemoryId();
	}

	/**
	 * Follows an event of the call, before any listener is told of it.
	 * @throws OutputGuardrailException if the event is a request that may not be sent
	 */
	public void note(AiServiceEvent event) {
		if (event instanceof AiServiceRequestIssuedEvent) {
			endRound(event.invocationContext());
		}
		else if (event instanceof AiServiceResponseReceivedEvent received) {
			replyReceived(received.response());
		}
		else if (event instanceof ToolExecutedEvent executed && executed.isError()) {
			this.errors.add(executed.resultContents());
		}
	}

	private void endRound(InvocationContext invocation) {
		this.endOfCutReply = null;
		this.rounds.end(() -> this.service.replaceFirst(".*[.$]", "") + "." + this.method, (message,
				attempts) -> new InvalidReplyException(message, attempts, this.spent, executions(invocation)));
	}

	/**
	 * Notes what the model is given, which is what its next tool calls may quote. A
	 * reprompt by a guardrail of the user's is no input, and may have replaced the
	 * question.
	 */
	void requestSent(ChatRequest request) {
		this.offered = request.toolSpecifications();
		this.input = this.answered ? this.input.withToolResultsOf(request.messages())
				: this.inputs.apply(request.messages());
	}

	private void replyReceived(ChatResponse response) {
		this.spent = TokenUsages.sum(this.spent, response.tokenUsage());
		List<ToolExecutionRequest> calls = response.aiMessage().toolExecutionRequests();
		if (calls.isEmpty()) {
			this.answered = true;
			return;
		}
		this.calledTools = true;
		this.endOfCutReply = (response.finishReason() == FinishReason.LENGTH) ? calls.get(calls.size() - 1) : null;
	}

	public void replyRejected() {
		this.rejectedReply = true;
	}

	/** Returns whether a result is known to be an error, whatever its flag says. */
	boolean isError(ToolExecutionResultMessage result) {
		List<Content> contents = result.contents();
		return (!this.errors.isEmpty() && this.errors.contains(contents)) || (!contents.isEmpty()
				&& contents.get(0) instanceof TextContent text && text.text().startsWith(ToolSettings.DID_NOT_RUN));
	}

	/** Returns whether a call is the last of a reply that stopped at its token limit. */
	boolean endsCutReply(ToolExecutionRequest request) {
		return request.equals(this.endOfCutReply);
	}

	/**
	 * Returns the earlier result for a call that repeats a successful one after a
	 * reprompt, or else null. Before any reprompt, a model that repeats a call means it,
	 * as when it polls.
	 */
	@Nullable ToolExecutionResult replay(String tool, @Nullable String toolArguments) {
		ToolRuns.Run earlier = (this.answered || this.rejectedReply) ? this.runs.findInEffect(tool, toolArguments)
				: null;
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

	/** Returns the tools that have run so far, as a {@code Result} would list them. */
	public List<ToolExecution> executions(InvocationContext invocation) {
		return this.runs.all()
			.stream()
			.map((run) -> ToolExecution.builder()
				.request(run.request())
				.result(run.result())
				.startTime(run.start())
				.finishTime(run.finish())
				.invocationContext(invocation)
				.build())
			.toList();
	}

	/** Tells observers of a checked tool call. */
	void report(List<ToolObserver> observers, String tool, List<Problem> problems) {
		List<Problem.Kind> kinds = problems.isEmpty() ? List.of()
				: problems.stream().map(Problem::kind).distinct().toList();
		observers.forEach((observer) -> observer.checked(this.service, this.method, tool, kinds));
	}

	Input input() {
		return this.input;
	}

	List<ToolSpecification> offered() {
		return this.offered;
	}

	Object memoryId() {
		return this.memoryId;
	}

	boolean hasCalledTools() {
		return this.calledTools;
	}

	ToolRuns runs() {
		return this.runs;
	}

	ToolRounds rounds() {
		return this.rounds;
	}

}
