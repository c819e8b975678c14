package io.github.jsonguardrail.internal.service;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.observability.api.AiServiceListenerRegistrar;
import dev.langchain4j.observability.api.event.OutputGuardrailExecutedEvent;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecution;
import io.github.jsonguardrail.internal.call.CallRecord;
import io.github.jsonguardrail.internal.call.Caller;
import io.github.jsonguardrail.internal.call.GuardedAnswer;
import io.github.jsonguardrail.internal.call.tool.ToolResults;

/**
 * One call to a guarded method. It connects the attempt loop with the service's
 * listeners, moderation and tools.
 */
final class GuardedInvocation implements Caller {

	private final GuardedMethod method;

	private final GuardrailRequestParams parameters;

	private final AiServiceListenerRegistrar listeners;

	private final InvocationTable table;

	private final GuardedAnswer answer;

	private final CompletableFuture<Boolean> passedModeration = new CompletableFuture<>();

	GuardedInvocation(GuardedMethod method, InvocationContext invocation, AiServiceContext context,
			InvocationTable table, CallRecord record) {
		this.method = method;
		this.listeners = context.eventListenerRegistrar;
		this.table = table;
		this.parameters = Caller.parametersOf(invocation)
			.aiServiceListenerRegistrar(this.listeners)
			.chatMemory(
					context.hasChatMemory() ? context.chatMemoryService.getChatMemory(invocation.chatMemoryId()) : null)
			.build();
		this.answer = new GuardedAnswer(method.guard(), method.site(), this, record);
	}

	GuardedAnswer answer() {
		return this.answer;
	}

	@Override
	public GuardrailRequestParams parameters() {
		return this.parameters;
	}

	@Override
	public void checked(OutputGuardrailRequest exchange, OutputGuardrailResult result, Duration duration) {
		OutputGuardrail guardrail = this.method.guardrail();
		this.listeners.fireEvent(OutputGuardrailExecutedEvent.builder()
			.invocationContext(this.parameters.invocationContext())
			.request(exchange)
			.result(result)
			.guardrailClass(guardrail.getClass())
			.guardrailName(guardrail.name())
			.duration(duration)
			.build());
	}

	@Override
	public List<ToolExecution> toolExecutions() {
		return ToolResults.executionsOf(this.answer.record(), this.parameters.invocationContext());
	}

	@Override
	public void awaitsModel(boolean waiting) {
		this.table.hold(this.parameters.invocationContext().invocationId(), waiting ? null : this);
	}

	void moderated(boolean passed) {
		this.passedModeration.complete(passed);
	}

	/**
	 * Waits for the moderation verdict. LangChain4j ends a call whose input was flagged,
	 * so that input must not be sent again in a reprompt.
	 */
	@Override
	public boolean isAboutToFail() {
		try {
			return this.method.isModerated() && !this.passedModeration.get();
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
			throw new IllegalStateException("Interrupted while waiting for moderation", ex);
		}
		catch (ExecutionException ex) {
			throw new IllegalStateException(ex);
		}
	}

}
