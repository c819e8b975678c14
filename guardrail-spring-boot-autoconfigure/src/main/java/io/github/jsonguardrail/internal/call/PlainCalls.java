package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.internal.Exceptions;
import dev.langchain4j.internal.Utils;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.CallSite;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import org.jspecify.annotations.Nullable;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * Makes calls on a plain model, with no AI service around them.
 */
public final class PlainCalls {

	private PlainCalls() {
	}

	public static Object chat(Guard guard, Class<?> owner, ChatModel model, ChatRequest request) {
		requireCallable(guard, request, ensureNotNull(model, "model").defaultRequestParameters(), false);
		GuardedAnswer call = begin(guard, owner, guard.acceptsDoubts() ? "check" : "chat", request,
				model.defaultRequestParameters());
		try {
			BlockingTransport.chat(call, model, request);
			return succeed(call);
		}
		catch (Throwable ex) {
			call.end(CallObserver.Outcome.of(ex), ex);
			throw ex;
		}
	}

	@SuppressWarnings("FutureReturnValueIgnored") // Every outcome reaches the value.
	public static DefaultTypedStream.Launcher stream(Guard guard, Class<?> owner, StreamingChatModel model,
			ChatRequest request) {
		requireCallable(guard, request, ensureNotNull(model, "model").defaultRequestParameters(), true);
		return (previews, value) -> {
			GuardedAnswer call = begin(guard, owner, "stream", request, model.defaultRequestParameters());
			call.show(previews);
			// Within a future, whatever the model throws at the start ends the call too.
			CompletableFuture.completedFuture(request)
				.thenCompose((first) -> StreamingTransport.chat(call, model, first))
				.thenApply((response) -> value.complete(succeed(call)))
				.exceptionally((error) -> {
					Throwable cause = Exceptions.unwrapCompletionException(error);
					call.end(CallObserver.Outcome.of(cause), cause);
					return value.completeExceptionally(cause);
				});
			return () -> call.end(CallObserver.Outcome.CANCELLED, null);
		};
	}

	private static void requireCallable(Guard guard, ChatRequest request, @Nullable ChatRequestParameters defaults,
			boolean streams) {
		if (!Utils.isNullOrEmpty(ensureNotNull(request, "request").toolSpecifications())
				|| (defaults != null && !Utils.isNullOrEmpty(defaults.toolSpecifications()))) {
			throw new IllegalArgumentException(
					"The request has tools, which a guardrail does not run. Use an AI service for it");
		}
		Class<?> missing = guard.settings().retry().models().missingFor(streams);
		if (missing != null) {
			throw new IllegalStateException("retry.model of the output '" + guard.name() + "' has no "
					+ missing.getSimpleName() + ", which this call needs");
		}
	}

	private static GuardedAnswer begin(Guard guard, Class<?> owner, String method, ChatRequest request,
			@Nullable ChatRequestParameters defaults) {
		GuardrailRequestParams parameters = Caller
			.parametersOf(InvocationContext.builder()
				.invocationId(UUID.randomUUID())
				.interfaceName(owner.getName())
				.methodName(method)
				.methodArguments(List.of())
				.defaultRequestParameters(defaults)
				.timestampNow()
				.build())
			.build();
		CallRecord record = new CallRecord(method, Input.of(List.of(), request.messages()), guard.settings());
		return new GuardedAnswer(guard, new CallSite(guard.name(), owner, method), () -> parameters, record);
	}

	private static Object succeed(GuardedAnswer call) {
		Accepted accepted = call.accepted();
		if (accepted == null) {
			throw new IllegalStateException("The model called a tool, though it was given none");
		}
		call.end(CallObserver.Outcome.SUCCESS, null);
		return call.guard().present(accepted);
	}

}
