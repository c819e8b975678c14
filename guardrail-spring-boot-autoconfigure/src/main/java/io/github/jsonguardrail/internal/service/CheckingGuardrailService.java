package io.github.jsonguardrail.internal.service;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import dev.langchain4j.guardrail.InputGuardrailRequest;
import dev.langchain4j.guardrail.InputGuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.internal.CompletableFutureUtils;
import dev.langchain4j.service.guardrail.GuardrailService;
import io.github.jsonguardrail.internal.call.CallFailures;
import io.github.jsonguardrail.internal.call.GuardedAnswer;
import io.github.jsonguardrail.internal.guard.Decision;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Once;
import io.github.jsonguardrail.internal.guard.Rejection;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's own guardrails as before, and then puts the checked value on the
 * response. Text that they rewrote, and an object that they gave, are checked first. This
 * is the last place that knows both the call and its final text, so it claims to have a
 * guardrail for each method that returns a checked value.
 */
final class CheckingGuardrailService implements GuardrailService {

	private final InvocationTracker calls;

	private final Supplier<GuardrailService> own;

	/**
	 * Creates the service.
	 * @param factory makes the user's guardrails, which LangChain4j too creates only at
	 * the first call
	 */
	CheckingGuardrailService(Supplier<GuardrailService> factory, InvocationTracker calls) {
		this.own = Once.of(factory);
		this.calls = calls;
	}

	@Override
	public <K> boolean hasOutputGuardrails(K method) {
		return this.calls.methods().returnsCheckedValue(method) || this.own.get().hasOutputGuardrails(method);
	}

	@Override
	public <K> OutputGuardrailResult executeOutputGuardrails(K method, OutputGuardrailRequest request) {
		return this.calls.endingOnFatalError(request.requestParams().invocationContext().invocationId(),
				() -> withValue(method, request, this.own.get().executeOutputGuardrails(method, request)));
	}

	@Override
	public <K> CompletableFuture<OutputGuardrailResult> executeOutputGuardrailsAsync(K method,
			OutputGuardrailRequest request) {
		CompletableFuture<OutputGuardrailResult> inFlight = this.own.get()
			.executeOutputGuardrailsAsync(method, request);
		CompletableFuture<OutputGuardrailResult> result = inFlight
			.thenApply((outcome) -> withValue(method, request, outcome));
		CompletableFutureUtils.propagateCancellation(result, inFlight);
		return result;
	}

	private OutputGuardrailResult withValue(Object method, OutputGuardrailRequest request,
			OutputGuardrailResult outcome) {
		GuardedInvocation call = this.calls.methods().returnsCheckedValue(method)
				? this.calls.get(request.requestParams().invocationContext().invocationId()) : null;
		if (call == null) {
			return outcome;
		}
		String text = Objects.requireNonNullElse(
				outcome.hasRewrittenResult() ? outcome.successfulText() : request.responseFromLLM().aiMessage().text(),
				"");
		GuardedAnswer answer = call.answer();
		Accepted verdict = answer.accepted();
		if (verdict == null || !verdict.json().equals(text)) {
			verdict = checkRewritten(answer, request.withText(text), null);
		}
		// If a guardrail of the user's gave an object of the type, the caller gets that.
		// It is checked even if it is equal, since equals may compare only an id.
		Object theirs = outcome.successfulResult();
		if (answer.guard().isInstance(theirs) && theirs != verdict.value()) {
			verdict = checkRewritten(answer, request.withText(verdict.json()), theirs);
		}
		return OutputGuardrailResult.successWithResult(
				new CheckedOutputParser.CheckedResponse(request.responseFromLLM(), answer.guard().present(verdict)));
	}

	/** Checks what one of the user's guardrails made of the answer. */
	private static Accepted checkRewritten(GuardedAnswer answer, OutputGuardrailRequest exchange,
			@Nullable Object value) {
		Guard guard = answer.guard();
		Reply rewritten = new Reply(exchange, guard.requestedByReprompt(), guard.format(), false, null, value);
		Decision decision = answer.judge(rewritten);
		Accepted verdict = (decision instanceof Rejection rejection) ? answer.withDoubts(rejection)
				: (Accepted) decision;
		if (verdict == null) {
			answer.countRejected(rewritten.text(), (Rejection) decision, null);
			throw CallFailures.noValidReply(answer, rewritten, (Rejection) decision);
		}
		return answer.takeRewritten(rewritten, verdict);
	}

	@Override
	public Class<?> aiServiceClass() {
		return this.calls.internals().context().aiServiceClass;
	}

	@Override
	public <K> boolean hasInputGuardrails(K method) {
		return this.own.get().hasInputGuardrails(method);
	}

	@Override
	public <K> InputGuardrailResult executeInputGuardrails(K method, InputGuardrailRequest request) {
		return this.calls.endingOnFatalError(request.requestParams().invocationContext().invocationId(),
				() -> this.own.get().executeInputGuardrails(method, request));
	}

	@Override
	public <K> CompletableFuture<InputGuardrailResult> executeInputGuardrailsAsync(K method,
			InputGuardrailRequest request) {
		return this.own.get().executeInputGuardrailsAsync(method, request);
	}

}
