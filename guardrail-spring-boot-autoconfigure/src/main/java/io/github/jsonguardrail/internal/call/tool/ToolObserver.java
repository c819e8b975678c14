package io.github.jsonguardrail.internal.call.tool;

import java.util.List;

import io.github.jsonguardrail.problem.Problem;

/** Is told about each checked tool call, for meters and traces. */
@FunctionalInterface
public interface ToolObserver {

	/**
	 * Is called before the tool runs, or in its place.
	 * @param service the name of the service's interface
	 * @param kinds the distinct kinds of problem, or none where the call is accepted
	 */
	void checked(String service, String method, String tool, List<Problem.Kind> kinds);

}
