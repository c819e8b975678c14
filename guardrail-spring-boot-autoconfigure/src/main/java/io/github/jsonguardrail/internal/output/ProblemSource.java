package io.github.jsonguardrail.internal.output;

import java.util.List;

import io.github.jsonguardrail.problem.Problem;

/**
 * An exception that knows what was wrong with a reply.
 */
public interface ProblemSource {

	List<Problem> problems();

}
