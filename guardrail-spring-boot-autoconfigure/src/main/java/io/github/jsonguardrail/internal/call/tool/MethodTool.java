package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A tool that is checked against its method's declaration.
 *
 * @param described the declaration
 * @param method the method, with the object that it is called on
 * @param target that object without any proxy
 * @param handWritten the check of parameters that the user has specified by hand, if so.
 * The model is shown those, so they must hold as well as the declaration.
 */
record MethodTool(MethodDescription described, ToolMethod method, Object target,
		@Nullable Pipeline handWritten) implements CheckedTool {

	@Override
	public ToolDescription description() {
		return this.described.description();
	}

	@Override
	public Verdict bind(Verdict read, InvocationContext invocation) {
		return bind(read, invocation, (problem) -> true);
	}

	/**
	 * Reads and binds the arguments of a held call. Its defaults are written out, so it
	 * may have properties that a hand-written specification keeps from the model.
	 */
	Verdict bindStored(String json, InvocationContext invocation) {
		return bind(description().read(json), invocation, (problem) -> problem.kind() != Problem.Kind.UNKNOWN_PROPERTY);
	}

	/**
	 * Binds arguments.
	 * @param counts says which problems against the hand-written specification count
	 */
	private Verdict bind(Verdict read, InvocationContext invocation, Predicate<Problem> counts) {
		Candidate found = read.candidate();
		if (found == null) {
			return read;
		}
		String json = found.json();
		Findings findings = new Findings();
		read.problems().forEach(findings::add);
		if (this.handWritten != null && read instanceof Verdict.Accepted) {
			this.handWritten.judge(json, ArgumentsReader.NO_OUTLINE, Input.UNKNOWN)
				.problems()
				.stream()
				.filter(counts)
				.forEach(findings::add);
		}
		MethodArguments arguments = new MethodArguments(this.target,
				this.described.parameters().bind(json, invocation, findings));
		// The arguments that did bind are kept, so that one result names their problems
		// too.
		return findings.hasProblems() ? new Verdict.Rejected(findings.problems(),
				new Candidate(json, found.repaired(), arguments, null), List.of())
				: Verdict.accepted(arguments, json, found.repaired());
	}

	@Override
	public Map<String, Object> argumentsOf(Verdict.Accepted bound) {
		return this.described.parameters().byName((MethodArguments) bound.value());
	}

	@Override
	public ToolExecutor executorFor(Verdict.Accepted accepted) {
		return new MethodInvoker(this.method, ((MethodArguments) accepted.value()).values());
	}

}
