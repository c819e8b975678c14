package io.github.jsonguardrail.internal.aiservice;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.observability.api.AiServiceListenerRegistrar;
import dev.langchain4j.observability.api.event.OutputGuardrailExecutedEvent;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecution;
import io.github.jsonguardrail.internal.call.CallState;
import io.github.jsonguardrail.internal.call.Caller;
import io.github.jsonguardrail.internal.check.Input;
import io.github.jsonguardrail.internal.tool.ToolLedger;
import org.jspecify.annotations.Nullable;

/**
 * One call to a guarded method. It connects the attempt loop with the service's
 * listeners, moderation and tools.
 */
final class GuardedInvocation implements Caller {

	private final GuardedMethod method;

	private final GuardrailRequestParams parameters;

	private final AiServiceListenerRegistrar listeners;

	private final InvocationTable table;

	private final @Nullable ToolLedger tools;

	private final Function<List<ChatMessage>, Input> inputs;

	private final CallState state;

	private final CompletableFuture<Boolean> passedModeration = new CompletableFuture<>();

	GuardedInvocation(GuardedMethod method, InvocationContext invocation, AiServiceContext context,
			InvocationTable table, @Nullable ToolLedger tools, Function<List<ChatMessage>, Input> inputs) {
		this.method = method;
		this.tools = tools;
		this.inputs = inputs;
		this.listeners = context.eventListenerRegistrar;
		this.table = table;
		this.parameters = Caller.parametersOf(invocation)
			.aiServiceListenerRegistrar(this.listeners)
			.chatMemory(
					context.hasChatMemory() ? context.chatMemoryService.getChatMemory(invocation.chatMemoryId()) : null)
			.build();
		this.state = new CallState(method.guard(), method.site(), this);
	}

	@Nullable ToolLedger tools() {
		return this.tools;
	}

	CallState state() {
		return this.state;
	}

	@Override
	public GuardrailRequestParams parameters() {
		return this.parameters;
	}

	@Override
	public Input inputOf(List<ChatMessage> messages) {
		return this.inputs.apply(messages);
	}

	@Override
	public void checked(OutputGuardrailRequest exchange, OutputGuardrailResult result, Duration duration) {
		if (this.tools != null && !result.isSuccess()) {
			this.tools.replyRejected();
		}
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
		return (this.tools != null) ? this.tools.executions(this.parameters.invocationContext()) : List.of();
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
	public boolean isAboutToRefuse() {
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
