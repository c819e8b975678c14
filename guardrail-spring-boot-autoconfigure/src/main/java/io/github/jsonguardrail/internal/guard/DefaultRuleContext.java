package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.regex.Pattern;

import dev.langchain4j.data.message.ChatMessage;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.ToolCall;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

import static dev.langchain4j.internal.ValidationUtils.ensureNotBlank;
import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/** What one rule sees while it checks one value. */
public final class DefaultRuleContext implements RuleContext {

	private static final Pattern LEADING_ROOT = Pattern.compile("^\\$(?=$|[.\\[])");

	private final Input input;

	private final JsonPath place;

	private final Findings findings;

	/**
	 * Creates a context.
	 * @param place where the rule's value is, within the whole answer
	 */
	public DefaultRuleContext(Input input, JsonPath place, Findings findings) {
		this.input = input;
		this.place = place;
		this.findings = findings;
	}

	@Override
	public List<Object> arguments() {
		return this.input.arguments();
	}

	@Override
	public List<ChatMessage> messages() {
		return this.input.messages();
	}

	@Override
	public @Nullable Object memoryId() {
		return this.input.memoryId();
	}

	@Override
	public List<ToolCall> acceptedCalls() {
		return this.input.acceptedCalls();
	}

	@Override
	public void reject(String path, String sentence) {
		this.findings.add(problem(path, sentence));
	}

	@Override
	public void doubt(String path, String sentence) {
		this.findings.addDoubt(problem(path, sentence));
	}

	/** A rule may write {@code total}, {@code .total} or {@code $.total} for one path. */
	private Problem problem(String path, String sentence) {
		String steps = LEADING_ROOT.matcher(ensureNotNull(path, "path").strip()).replaceFirst("");
		boolean needsDot = !steps.isEmpty() && !steps.startsWith("[") && !steps.startsWith(".");
		return new Problem(this.place + (needsDot ? "." : "") + steps, Problem.Kind.INVALID_VALUE,
				ensureNotBlank(sentence, "sentence"));
	}

}
