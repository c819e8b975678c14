package io.github.jsonguardrail.internal.output;

import java.util.List;

import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link ReplyChecker} made of one reply.
 */
public sealed interface Verdict {

	/**
	 * A checked value, with the clean JSON that it was bound from.
	 */
	record Accepted(Object value, String json, boolean repaired) implements Verdict {
	}

	/**
	 * A reply that gave no value.
	 */
	sealed interface Failure extends Verdict {

		List<Problem> problems();

		String message();

		/**
		 * Returns the result that a guardrail of the user's gave, if one did.
		 */
		@Nullable OutputGuardrailResult source();

	}

	/**
	 * A failure that another attempt may mend. Without a reprompt, the request is sent
	 * again as it was.
	 */
	record Rejected(List<Problem> problems, String message, @Nullable String reprompt,
			@Nullable OutputGuardrailResult source) implements Failure {
	}

	/**
	 * A failure that ends the call.
	 */
	record Fatal(List<Problem> problems, String message, @Nullable OutputGuardrailResult source) implements Failure {
	}

}
