package io.github.jsonguardrail.internal.aiservice;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.guardrail.InputGuardrailRequest;
import dev.langchain4j.guardrail.InputGuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.internal.CompletableFutureUtils;
import dev.langchain4j.service.guardrail.GuardrailService;
import io.github.jsonguardrail.internal.loop.AttemptLog;
import io.github.jsonguardrail.internal.output.Lazy;
import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.output.Verdict;

/**
 * Runs the user's own guardrails as before, and then puts the checked value on the
 * response. Text that they rewrote is checked again first. This is the last place that
 * knows both the call and its final text.
 *
 * @param own the user's guardrails, which LangChain4j too creates only at the first call
 * @param calls the service's calls
 */
record CheckingGuardrailService(Lazy<GuardrailService> own, InvocationTracker calls) implements GuardrailService {

	@Override
	public <K> boolean hasOutputGuardrails(K method) {
		return this.calls.methods().returnsCheckedValue(method) || this.own.get().hasOutputGuardrails(method);
	}

	@Override
	public <K> OutputGuardrailResult executeOutputGuardrails(K method, OutputGuardrailRequest request) {
		return withValue(method, request, this.own.get().executeOutputGuardrails(method, request));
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
		AttemptLog log = call.log();
		Verdict.Accepted accepted = log.accepted();
		if (accepted == null || !accepted.json().equals(text)) {
			Verdict verdict = log.check(new Reply(request.withText(text), log.guard().output().asked(), false));
			if (verdict instanceof Verdict.Failure failure) {
				log.reject(text, failure, null);
				throw log.failure(failure);
			}
			accepted = (Verdict.Accepted) verdict;
		}
		// An object from the user's own guardrail stays the value.
		Object theirs = outcome.successfulResult();
		return OutputGuardrailResult.successWithResult(new CheckedOutputParser.CheckedResponse(
				request.responseFromLLM(), log.guard().output().isInstance(theirs) ? theirs : accepted.value()));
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
		return this.own.get().executeInputGuardrails(method, request);
	}

	@Override
	public <K> CompletableFuture<InputGuardrailResult> executeInputGuardrailsAsync(K method,
			InputGuardrailRequest request) {
		return this.own.get().executeInputGuardrailsAsync(method, request);
	}

}
