package io.github.jsonguardrail.internal.loop;

import java.util.List;
import java.util.Map;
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
import io.github.jsonguardrail.internal.output.Verdict;
import org.jspecify.annotations.Nullable;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * A call on a plain model, with no AI service around it.
 */
public final class PlainCall implements Caller {

	private final GuardrailRequestParams parameters;

	private final @Nullable Previews<?> previews;

	private final AttemptLog log;

	private PlainCall(Guard guard, CallSite site, @Nullable ChatRequestParameters defaults,
			@Nullable Previews<?> previews) {
		this.parameters = GuardrailRequestParams.builder()
			.invocationContext(InvocationContext.builder()
				.invocationId(UUID.randomUUID())
				.interfaceName(site.service().getName())
				.methodName(site.method())
				.methodArguments(List.of())
				.defaultRequestParameters(defaults)
				.timestampNow()
				.build())
			.userMessageTemplate("")
			.variables(Map.of())
			.build();

		this.previews = previews;
		this.log = new AttemptLog(guard, site, this);
	}

	/**
	 * Refuses what no call could go through with.
	 */
	public static void requireCallable(Guard guard, ChatRequest request, @Nullable ChatRequestParameters defaults,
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

	public static Object chat(Guard guard, Class<?> owner, ChatModel model, ChatRequest request) {
		requireCallable(guard, request, ensureNotNull(model, "model").defaultRequestParameters(), false);
		PlainCall call = new PlainCall(guard, new CallSite(guard.name(), owner, "chat"),
				model.defaultRequestParameters(), null);
		try {
			BlockingTransport.chat(call.log, model, request);
			return call.succeed();
		}
		catch (RuntimeException | Error ex) {
			call.log.end(CallObserver.Outcome.of(ex), ex);
			throw ex;
		}
	}

	/**
	 * Streams an answer into a future.
	 * @return what cancels the call
	 */
	@SuppressWarnings("FutureReturnValueIgnored") // Every outcome reaches the value.
	public static Runnable stream(Guard guard, Class<?> owner, StreamingChatModel model, ChatRequest request,
			Previews<?> previews, CompletableFuture<Object> value) {
		PlainCall call = new PlainCall(guard, new CallSite(guard.name(), owner, "stream"),
				model.defaultRequestParameters(), previews);
		StreamingTransport.chat(call.log, model, request)
			.thenApply((response) -> call.succeed())
			.whenComplete((result, error) -> {
				if (error == null) {
					value.complete(result);
				}
				else {
					Throwable cause = Exceptions.unwrapCompletionException(error);
					call.log.end(CallObserver.Outcome.of(cause), cause);
					value.completeExceptionally(cause);
				}
			});
		return () -> call.log.end(CallObserver.Outcome.CANCELLED, null);
	}

	private Object succeed() {
		Verdict.Accepted accepted = this.log.accepted();
		if (accepted == null) {
			throw new IllegalStateException("The model called a tool, though it was given none");
		}
		this.log.end(CallObserver.Outcome.SUCCESS, null);
		return accepted.value();
	}

	@Override
	public GuardrailRequestParams parameters() {
		return this.parameters;
	}

	@Override
	public @Nullable Previews<?> previews() {
		return this.previews;
	}

}
