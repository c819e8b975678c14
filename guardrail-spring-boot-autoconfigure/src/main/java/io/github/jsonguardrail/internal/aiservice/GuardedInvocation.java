package io.github.jsonguardrail.internal.aiservice;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.observability.api.event.OutputGuardrailExecutedEvent;
import dev.langchain4j.service.AiServiceContext;
import io.github.jsonguardrail.internal.loop.AttemptLog;
import io.github.jsonguardrail.internal.loop.Caller;
import io.github.jsonguardrail.internal.loop.Previews;
import org.jspecify.annotations.Nullable;

/**
 * One call to a guarded method, as the service knows it.
 */
final class GuardedInvocation implements Caller {

	private final GuardedMethod method;

	private final InvocationContext invocation;

	private final GuardrailRequestParams parameters;

	private final AiServiceContext context;

	private final InvocationTable table;

	private final AttemptLog log;

	private final CompletableFuture<Boolean> cleared = new CompletableFuture<>();

	private volatile @Nullable Previews<?> previews;

	GuardedInvocation(GuardedMethod method, InvocationContext invocation, AiServiceContext context,
			InvocationTable table) {
		this.method = method;
		this.invocation = invocation;
		this.context = context;
		this.table = table;
		this.parameters = GuardrailRequestParams.builder()
			.invocationContext(invocation)
			.aiServiceListenerRegistrar(context.eventListenerRegistrar)
			.chatMemory(
					context.hasChatMemory() ? context.chatMemoryService.getChatMemory(invocation.chatMemoryId()) : null)
			.userMessageTemplate("")
			.variables(Map.of())
			.build();
		this.log = new AttemptLog(method.guard(), method.site(), this);
	}

	AttemptLog log() {
		return this.log;
	}

	/**
	 * LangChain4j's own parameters are out of reach at the model.
	 */
	@Override
	public GuardrailRequestParams parameters() {
		return this.parameters;
	}

	@Override
	public void checked(OutputGuardrailRequest exchange, OutputGuardrailResult result, Duration duration) {
		OutputGuardrail guardrail = this.method.guardrail();
		this.context.eventListenerRegistrar.fireEvent(OutputGuardrailExecutedEvent.builder()
			.invocationContext(this.invocation)
			.request(exchange)
			.result(result)
			.guardrailClass(guardrail.getClass())
			.guardrailName(guardrail.name())
			.duration(duration)
			.build());
	}

	@Override
	public void awaitsModel(boolean waiting) {
		this.table.hold(this.invocation.invocationId(), waiting ? null : this);
	}

	void showPreviews(Previews<?> listeners) {
		this.previews = listeners;
	}

	@Override
	public @Nullable Previews<?> previews() {
		return this.previews;
	}

	void moderated(boolean isCleared) {
		this.cleared.complete(isCleared);
	}

	/**
	 * Waits for moderation, over which LangChain4j may be about to end the call.
	 */
	@Override
	public boolean isAboutToRefuse() {
		try {
			return this.method.isModerated() && !this.cleared.get();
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
