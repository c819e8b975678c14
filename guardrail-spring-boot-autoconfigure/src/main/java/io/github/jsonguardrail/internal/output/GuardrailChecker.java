package io.github.jsonguardrail.internal.output;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.GuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.internal.reply.Reading;
import io.github.jsonguardrail.internal.type.JsonText;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Checks replies with a guardrail of the user's: a subclass, a proxy or a mock.
 *
 * @param guardrail the guardrail
 * @param refusal its method that words a failure
 * @param output what it was built with
 */
public record GuardrailChecker(OutputGuardrail guardrail,
		BiFunction<AiMessage, String, @Nullable OutputGuardrailResult> refusal,
		OutputType<?> output) implements ReplyChecker {

	@Override
	public Verdict check(Reply reply) {
		// The user's code knows nothing of an envelope.
		if (reply.asked().envelope() != null && this.output.stopped(reply.exchange()) == null
				&& this.output.reader().extract(reply.text(), reply.asked()) instanceof Reading.Bound<String> answer) {
			return check(reply.withText(answer.json(), false), answer.repaired());
		}
		return check(reply, false);
	}

	private Verdict check(Reply reply, boolean repaired) {
		HookScope scope = new HookScope(this.output, reply);
		OutputGuardrailResult result = scope.run((opened) -> this.guardrail.validate(reply.exchange()));
		if (!result.isSuccess()) {
			return failure(result, null);
		}
		String json = JsonText.strip(result.hasRewrittenResult() ? result.successfulText() : reply.text());
		Object value = result.successfulResult();
		// A subclass may accept a reply without giving its object.
		return this.output.isInstance(value) ? new Verdict.Accepted(value, json, repaired || scope.repaired)
				: this.output.check(reply.withText(json, reply.element()));
	}

	@Override
	public Verdict.Failure refuse(Reply reply, List<Problem> problems) {
		HookScope scope = new HookScope(this.output, reply);
		scope.problems = problems;
		OutputGuardrailResult result = scope
			.run((opened) -> this.refusal.apply(reply.exchange().responseFromLLM().aiMessage(), reply.text()));
		// An override may word the refusal, but cannot lift it or hide its problems.
		return (result != null && !result.isSuccess()) ? failure(result, problems)
				: this.output.refuse(reply, problems);
	}

	private static Verdict.Failure failure(OutputGuardrailResult result, @Nullable List<Problem> known) {
		List<GuardrailResult.Failure> failures = result.failures();
		String message = failures.stream().map(GuardrailResult.Failure::message).collect(Collectors.joining("; "));
		List<Problem> problems = (known != null) ? known
				: (result.getFirstFailureException() instanceof ProblemSource source) ? source.problems()
						: List.of(new Problem("$", Problem.Kind.INVALID_VALUE, message));
		return result.isRetry() ? new Verdict.Rejected(problems, message, result.getReprompt().orElse(null), result)
				: new Verdict.Fatal(problems, message, result);
	}

}
