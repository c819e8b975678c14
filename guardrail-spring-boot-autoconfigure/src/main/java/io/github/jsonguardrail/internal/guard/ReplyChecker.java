package io.github.jsonguardrail.internal.guard;

/**
 * Does the first half of the pipeline for a guardrail, and words its rejections. The
 * implementations differ in how much code of the user's takes part.
 */
public interface ReplyChecker {

	/** Reads a reply. */
	Decision read(Reply reply);

	/** Words a rejection whose problems were found elsewhere. */
	Rejection reject(Reply reply, Verdict rejected);

}
