package io.github.jsonguardrail.internal.call.tool;

import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;

/**
 * Runs a check on one argument as if that were a whole answer, and reports its problems
 * under the argument's name: {@code $.phone} becomes {@code $.contact.phone}.
 */
record ArgumentCheck(ToolParameter parameter, Check inner) implements Check {

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		Object value = (candidate.value() instanceof MethodArguments arguments)
				? arguments.values().get(this.parameter.index()) : null;
		if (value != null) {
			Findings found = new Findings(findings.acceptsDoubts());
			this.inner.check(new Candidate(candidate.json(), candidate.repaired(), value, null), input, found);
			found.problems().stream().map(this.parameter::locate).forEach(findings::add);
			found.doubts().stream().map(this.parameter::locate).forEach(findings::addDoubt);
		}
	}

}
