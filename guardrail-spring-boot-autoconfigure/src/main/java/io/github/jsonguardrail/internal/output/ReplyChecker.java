package io.github.jsonguardrail.internal.output;

/**
 * Judges a reply. {@link OutputType} is the direct form.
 */
@FunctionalInterface
public interface ReplyChecker {

	Verdict check(Reply reply);

}
