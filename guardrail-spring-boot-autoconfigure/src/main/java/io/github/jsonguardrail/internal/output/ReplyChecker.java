package io.github.jsonguardrail.internal.output;

import java.util.List;

import io.github.jsonguardrail.problem.Problem;

/**
 * Judges a reply. {@link OutputType} is the direct form.
 */
public interface ReplyChecker {

	Verdict check(Reply reply);

	/**
	 * Words the verdict on a reply whose problems were found elsewhere.
	 */
	Verdict.Failure refuse(Reply reply, List<Problem> problems);

}
