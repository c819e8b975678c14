package io.github.jsonguardrail.internal.loop;

import java.util.List;
import java.util.UUID;

import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.internal.Exceptions;
import dev.langchain4j.internal.Utils;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import io.github.jsonguardrail.internal.output.Verdict;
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
		AttemptLog log = begin(guard, owner, "chat", model.defaultRequestParameters());
		try {
			BlockingTransport.chat(log, model, request);
			return succeed(log);
		}
		catch (RuntimeException | Error ex) {
			log.end(CallObserver.Outcome.of(ex), ex);
			throw ex;
		}
	}

	@SuppressWarnings("FutureReturnValueIgnored") // Every outcome reaches the value.
	public static PreviewedCall.Launcher stream(Guard guard, Class<?> owner, StreamingChatModel model,
			ChatRequest request) {
		requireCallable(guard, request, ensureNotNull(model, "model").defaultRequestParameters(), true);
		return (previews, value) -> {
			AttemptLog log = begin(guard, owner, "stream", model.defaultRequestParameters());
			log.show(previews);
			StreamingTransport.chat(log, model, request)
				.thenApply((response) -> value.complete(succeed(log)))
				.exceptionally((error) -> {
					Throwable cause = Exceptions.unwrapCompletionException(error);
					log.end(CallObserver.Outcome.of(cause), cause);
					return value.completeExceptionally(cause);
				});
			return () -> log.end(CallObserver.Outcome.CANCELLED, null);
		};
	}

	private static void requireCallable(Guard guard, ChatRequest request, @Nullable ChatRequestParameters defaults,
			boolean streams) {
		if (!Utils.isNullOrEmpty(ensureNotNull(request, "request").toolSpecifications())
				|| (defaults != null && !Utils.isNullOrEmpty(defaults.toolSpecifications()))) {
			throw new IllegalArgumentException(
					"The request has tools, which a guardrail does not run. Use an AI service for it");
		}
		Class<?> missing = guard.settings().retryModels().missingFor(streams);
		if (missing != null) {
			throw new IllegalStateException("retry.model of the output '" + guard.name() + "' has no "
					+ missing.getSimpleName() + ", which this call needs");
		}
	}

	private static AttemptLog begin(Guard guard, Class<?> owner, String method,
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
		return new AttemptLog(guard, new CallSite(guard.name(), owner, method), () -> parameters);
	}

	private static Object succeed(AttemptLog log) {
		Verdict.Accepted accepted = log.accepted();
		if (accepted == null) {
			throw new IllegalStateException("The model called a tool, though it was given none");
		}
		log.end(CallObserver.Outcome.SUCCESS, null);
		return accepted.value();
	}

}
