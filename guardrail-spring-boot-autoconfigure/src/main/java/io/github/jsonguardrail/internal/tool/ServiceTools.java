package io.github.jsonguardrail.internal.tool;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;
import org.jspecify.annotations.Nullable;

/**
 * Puts the stand-ins around the tools of one service.
 *
 * @param calls the service's calls in progress
 */
public record ServiceTools(ServiceCalls calls) {

	/** Returns whether a service has any tool, or may be given one. */
	public static boolean anyIn(ToolService service) {
		return !service.toolExecutors().isEmpty() || !service.toolProviders().isEmpty();
	}

	/** Guards a service's tools, in place. */
	public void install(ToolServiceParts parts) {
		ToolService service = parts.service();
		service.toolSpecifications().replaceAll((specification) -> {
			AiServiceTool guarded = guard(AiServiceTool.builder()
				.toolSpecification(specification)
				.toolExecutor(service.toolExecutors().get(specification.name()))
				.build());
			service.toolExecutors().put(guarded.name(), guarded.toolExecutor());
			return guarded.toolSpecification();
		});
		List<ToolProvider> providers = List.copyOf(parts.providers());
		parts.providers().clear();
		providers.forEach((provider) -> parts.providers().add(new GuardedToolProvider(provider, this)));
		parts.compensations().replaceAll((tool, action) -> oncePerRun(action));
		guardHandlers(parts);
	}

	AiServiceTool guard(AiServiceTool tool) {
		return tool.toBuilder().toolExecutor(new GuardedToolExecutor(tool.toolExecutor(), this.calls)).build();
	}

	/**
	 * LangChain4j takes a replayed result for a second run, and would roll the action
	 * back twice. A workflow rolls back after the call has ended, and by then knows the
	 * real run too.
	 */
	private BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> oncePerRun(
			BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> compensation) {
		return (execution, invocation) -> {
			ToolLedger ledger = this.calls.ledger(invocation.invocationId());
			ToolExecutionRequest request = execution.request();
			boolean due = (ledger != null) ? ledger.runs().rollBack(request.name(), request.arguments()) != null
					: !execution.attributes().containsKey(ToolLedger.REPLAYED);
			return due ? compensation.apply(execution, invocation) : CompletableFuture.completedFuture(null);
		};
	}

	/** The default handlers stay unset, since they differ with the way of calling. */
	private void guardHandlers(ToolServiceParts parts) {
		ToolService service = parts.service();
		if (service.hasExplicitArgumentsErrorHandler()) {
			ToolArgumentsErrorHandler handler = service.argumentsErrorHandler();
			service.argumentsErrorHandler(
					(error, context) -> within(context.invocationContext(), () -> handler.handle(error, context)));
		}
		if (service.hasExplicitExecutionErrorHandler()) {
			ToolExecutionErrorHandler handler = service.executionErrorHandler();
			service.executionErrorHandler(
					(error, context) -> within(context.invocationContext(), () -> handler.handle(error, context)));
		}
		service
			.beforeToolExecution(guardListener(service.beforeToolExecution(), BeforeToolExecution::invocationContext));
		service.afterToolExecution(guardListener(service.afterToolExecution(), ToolExecution::invocationContext));
		service.hallucinatedToolNameStrategy((request) -> this.calls
			.endingOnFatalError(CurrentInvocation.invocationId(), () -> parts.unknownToolStrategy().apply(request)));
	}

	private <E> @Nullable Consumer<E> guardListener(@Nullable Consumer<E> listener,
			Function<E, InvocationContext> invocation) {
		return (listener == null) ? null : (event) -> within(invocation.apply(event), () -> {
			listener.accept(event);
			return event;
		});
	}

	private <R> R within(InvocationContext invocation, Supplier<R> usersCode) {
		return this.calls.endingOnFatalError(invocation.invocationId(), usersCode);
	}

}
