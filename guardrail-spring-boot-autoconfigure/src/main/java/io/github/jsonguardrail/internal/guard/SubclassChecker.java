package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.stream.Collectors;

import dev.langchain4j.guardrail.GuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.problem.Problem;

/** Checks replies with a guardrail of the user's. */
final class SubclassChecker implements ReplyChecker {

	private final Subclass subclass;

	/** Checks as the guardrail would if nothing were overridden. */
	private final StandardChecker standard;

	SubclassChecker(Subclass subclass) {
		this.subclass = subclass;
		this.standard = new StandardChecker(subclass.built().pipeline(), subclass.built().settings());
	}

	@Override
	public Decision read(Reply reply) {
		// The user's code knows nothing of an envelope, so it gets what is inside.
		Decision unwrapped = (reply.requested().envelope() != null) ? this.standard.extract(reply) : null;
		return (unwrapped instanceof Verdict.Accepted content)
				? validate(reply.withText(content.json(), false), content.repaired()) : validate(reply, false);
	}

	private Decision validate(Reply reply, boolean repaired) {
		HookScope scope = new HookScope(this.subclass.built(), reply);
		OutputGuardrailResult result = scope.run(() -> this.subclass.guardrail().validate(reply.exchange()));
		if (!result.isSuccess()) {

			List<Problem> problems = (result.getFirstFailureException() instanceof InvalidReplyException cause)
					? cause.problems() : List.of();
			return rejectionOf(
					Verdict.rejected(problems.isEmpty()
							? List.of(new Problem("$", Problem.Kind.INVALID_VALUE, messageOf(result))) : problems),
					result);
		}
		String json = JsonText.strip(result.hasRewrittenResult() ? result.successfulText() : reply.text());
		Object value = result.successfulResult();
		// A subclass may accept a reply without giving its object.
		return this.subclass.built().isInstance(value) ? Verdict.accepted(value, json, repaired || scope.wasRepaired())
				: this.standard.read(reply.withText(json, reply.element()));
	}

	@Override
	public Rejection reject(Reply reply, Verdict rejected) {
		HookScope scope = new HookScope(this.subclass.built(), reply);
		scope.remember(rejected);
		OutputGuardrailResult result = scope
			.run(() -> this.subclass.invokeInvalidJson().apply(reply.message(), reply.text()));
		// An override chooses the words. If it returns a success, the reply is still
		// rejected, and the problems are always ours.
		return (result != null && !result.isSuccess()) ? rejectionOf(rejected, result)
				: this.standard.reject(reply, rejected);
	}

	private static Rejection rejectionOf(Verdict verdict, OutputGuardrailResult result) {
		return new Rejection(verdict, messageOf(result), !result.isRetry(), result.getReprompt().orElse(null), result);
	}

	private static String messageOf(OutputGuardrailResult result) {
		List<GuardrailResult.Failure> failures = result.failures();
		return failures.stream().map(GuardrailResult.Failure::message).collect(Collectors.joining("; "));
	}

}
