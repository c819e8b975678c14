package io.github.jsonguardrail.internal.service;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.observability.api.AiServiceListenerRegistrar;
import dev.langchain4j.observability.api.event.CompensationReason;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.ToolServiceContext;
import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.internal.call.tool.ToolResults;

/**
 * Stands in for LangChain4j's tool service where calls can be held. LangChain4j knows
 * only tools that have run and tools that have failed, and a held call is neither: it
 * must not end the service call as an immediate tool does, and must not be reported as
 * rolled back.
 */
final class HoldingToolService extends ToolService {

	private HoldingToolService() {
	}

	/** Replaces a service's tool service with one that has the same state. */
	static void install(AiServiceContext context) {
		Members.requireOverrides(HoldingToolService.class);
		context.toolService = Members.copy(ToolService.class, context.toolService, new HoldingToolService());
	}

	@Override
	public ToolResultsOutcome processToolResults(AiServiceContext context, List<ToolExecutionRequest> requests,
			Map<ToolExecutionRequest, ToolExecutionResult> results, List<ToolExecution> executions,
			InvocationContext invocation, ToolServiceContext tools) {
		ToolResultsOutcome outcome = super.processToolResults(context, requests, results, executions, invocation,
				tools);
		return results.values().stream().anyMatch(HoldingToolService::isHeld)
				? new ToolResultsOutcome(outcome.anyToolErrored(),
						Collections.nCopies(requests.size(), ReturnBehavior.TO_LLM), outcome.resultMessages())
				: outcome;
	}

	@Override
	public void compensateIfNeeded(List<ToolExecutionRequest> requests,
			Map<ToolExecutionRequest, ToolExecutionResult> results, List<ToolExecutionResultMessage> resultMessages,
			List<CompensableToolExecution> compensable, boolean anyToolErrored, ChatMemory memory,
			List<ChatMessage> messages, InvocationContext invocation, AiServiceListenerRegistrar listeners) {
		Round round = Round.hidingHeldCalls(requests, results);
		super.compensateIfNeeded(round.requests(), round.results(), resultMessages, compensable, anyToolErrored, memory,
				messages, invocation, listeners);
	}

	@Override
	public CompletableFuture<Void> compensateIfNeededAsync(List<ToolExecutionRequest> requests,
			Map<ToolExecutionRequest, ToolExecutionResult> results, List<ToolExecutionResultMessage> resultMessages,
			List<CompensableToolExecution> compensable, boolean anyToolErrored, ChatMemory memory,
			List<ChatMessage> messages, InvocationContext invocation, CompensationReason reason,
			AiServiceListenerRegistrar listeners, BiConsumer<ToolExecution, CompensationReason> emitter,
			boolean alreadyCollected, String failedTool) {
		Round round = Round.hidingHeldCalls(requests, results);
		return super.compensateIfNeededAsync(round.requests(), round.results(), resultMessages, compensable,
				anyToolErrored, memory, messages, invocation, reason, listeners, emitter, alreadyCollected, failedTool);
	}

	@Override
	public String collectCompensableRound(List<ToolExecutionRequest> requests,
			Map<ToolExecutionRequest, ToolExecutionResult> results, List<CompensableToolExecution> compensable,
			InvocationContext invocation) {
		Round round = Round.hidingHeldCalls(requests, results);
		return super.collectCompensableRound(round.requests(), round.results(), compensable, invocation);
	}

	@Override
	public CompletableFuture<Void> compensateOnCancellationAsync(@Nullable List<ToolExecutionRequest> requests,
			@Nullable Map<ToolExecutionRequest, ToolExecutionResult> results,
			@Nullable List<CompensableToolExecution> compensable, ChatMemory memory, List<ChatMessage> messages,
			InvocationContext invocation, AiServiceListenerRegistrar listeners,
			BiConsumer<ToolExecution, CompensationReason> emitter) {
		if (compensable != null) {
			// LangChain4j may have added held calls to this list in a private method, so
			// they are taken out again, under the lock that it uses itself.
			synchronized (compensable) {
				if (requests != null && results != null) {
					collectCompensableRound(requests, results, compensable, invocation);
				}
				compensable.removeIf((call) -> ToolResults.isHeld(call.toolExecution().attributes()));
			}
		}
		return super.compensateOnCancellationAsync(null, null, compensable, memory, messages, invocation, listeners,
				emitter);
	}

	private static boolean isHeld(@Nullable ToolExecutionResult result) {
		return result != null && ToolResults.isHeld(result.attributes());
	}

	/** The calls of one reply, with their results. */
	private record Round(List<ToolExecutionRequest> requests, Map<ToolExecutionRequest, ToolExecutionResult> results) {

		/**
		 * Gives each held call a name that no {@code @CompensateFor} method has. It keeps
		 * its place, by which LangChain4j finds the messages of the others.
		 */
		static Round hidingHeldCalls(List<ToolExecutionRequest> requests,
				Map<ToolExecutionRequest, ToolExecutionResult> results) {
			Round round = new Round(new ArrayList<>(), new HashMap<>());
			for (ToolExecutionRequest request : requests) {
				ToolExecutionResult result = results.get(request);
				ToolExecutionRequest shown = isHeld(result) ? request.toBuilder().name("(held)").build() : request;
				round.requests().add(shown);
				round.results().put(shown, result);
			}
			return round;
		}

	}

}
