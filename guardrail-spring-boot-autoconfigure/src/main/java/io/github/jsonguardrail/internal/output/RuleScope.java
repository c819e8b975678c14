package io.github.jsonguardrail.internal.output;

import java.util.List;

import dev.langchain4j.data.message.ChatMessage;
import io.github.jsonguardrail.internal.reply.JsonPath;
import io.github.jsonguardrail.internal.reply.Problems;
import io.github.jsonguardrail.problem.Problem;

import static dev.langchain4j.internal.ValidationUtils.ensureNotBlank;
import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * What one rule sees while it checks one value. A subclass gives it the public interface,
 * which this package cannot see.
 */
public class RuleScope {

	private final Input input;

	private final JsonPath place;

	private final Problems problems;

	RuleScope(Input input, JsonPath place, Problems problems) {
		this.input = input;
		this.place = place;
		this.problems = problems;
	}

	protected RuleScope(RuleScope scope) {
		this(scope.input, scope.place, scope.problems);
	}

	public List<Object> arguments() {
		return this.input.arguments();
	}

	public List<ChatMessage> messages() {
		return this.input.messages();
	}

	public void reject(String path, String sentence) {
		String steps = ensureNotNull(path, "path").strip().replaceFirst("^\\$(?=$|[.\\[])", "");
		boolean joined = steps.isEmpty() || steps.startsWith("[") || steps.startsWith(".");
		this.problems.add(new Problem(this.place + (joined ? "" : ".") + steps, Problem.Kind.INVALID_VALUE,
				ensureNotBlank(sentence, "sentence")));
	}

}
