package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.problem.Problem;

/** Puts a rejection into words, for the caller and for the model. */
public final class Rejections {

	private Rejections() {
	}

	/** Words a rejection as a type's settings say. */
	public static Rejection word(Verdict rejected, Guard guard) {
		Settings settings = guard.settings();
		return word(rejected, settings.message(), () -> settings.reprompt().fill(rejected.problems(), guard.format()));
	}

	/**
	 * Words a rejection.
	 * @param start the start of the message, as it is configured
	 * @param reprompt makes the reprompt. It is not asked where the type itself cannot be
	 * bound.
	 */
	public static Rejection word(Verdict rejected, String start, Supplier<String> reprompt) {
		for (Problem problem : rejected.problems()) {
			if (problem.kind() == Problem.Kind.UNBINDABLE_TYPE) {
				return Rejection.ending(rejected, start + ": the output type cannot be bound. " + problem.message());
			}
		}
		String message = start.equals(Settings.DEFAULT_MESSAGE) ? start + whatFailed(rejected) : start;
		return Rejection.reprompting(rejected, message, reprompt.get());
	}

	/**
	 * Lists problems by kind and path, with no text from the model, so that they can
	 * stand in a message or a log.
	 * @param declaredKeys the keys that a path may show
	 */
	static String summarize(List<Problem> problems, Set<String> declaredKeys) {
		return problems.stream()
			.map((problem) -> problem.kind() + " at " + JsonPath.parse(problem.path()).redact(declaredKeys))
			.distinct()
			.collect(Collectors.joining(", "));
	}

	/** "Invalid JSON" alone would send a developer looking for a syntax error. */
	private static String whatFailed(Verdict rejected) {
		Set<Problem.Kind> kinds = rejected.problems().stream().map(Problem::kind).collect(Collectors.toSet());
		if (rejected instanceof Verdict.Ungrounded) {
			return ": the syntax is right, but a @Verbatim value is not in the input";
		}
		if (kinds.equals(Set.of(Problem.Kind.DISAGREEMENT))) {
			return ": the syntax is right, but another sample did not confirm the answer";
		}
		if (kinds.equals(Set.of(Problem.Kind.LOW_CONFIDENCE))) {
			return ": the syntax is right, but the model's confidence is below review.min-confidence, or is not known";
		}
		if (kinds.equals(Set.of(Problem.Kind.CONSTRAINT))) {
			return ": the syntax is right, but a value breaks a constraint";
		}
		if (kinds.equals(Set.of(Problem.Kind.CONSTRAINT, Problem.Kind.INVALID_VALUE))) {
			return ": the syntax is right, but values break a constraint and a rule";
		}
		return (rejected.candidate() != null && kinds.equals(Set.of(Problem.Kind.INVALID_VALUE)))
				? ": the syntax is right, but a rule or the type's own code refused a value" : "";
	}

}
