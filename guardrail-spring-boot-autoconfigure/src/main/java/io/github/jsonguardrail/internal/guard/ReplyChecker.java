package io.github.jsonguardrail.internal.guard;

/**
 * Does the first half of the pipeline for a guardrail, and words its rejections. The
 * implementations differ in how much code of the user's takes part.
 */
interface ReplyChecker {

	static ReplyChecker of(GuardSpec spec, Pipeline pipeline) {
		Subclass subclass = spec.subclass();
		StandardChecker standard = new StandardChecker(pipeline, spec.settings());
		if (subclass == null) {
			return standard;
		}
		SubclassChecker users = new SubclassChecker(subclass);
		return (subclass.levels() == 0) ? users : new ElementsChecker(standard, users, subclass.levels());
	}

	/** Reads a reply. */
	Decision read(Reply reply);

	/** Words a rejection whose problems were found elsewhere. */
	Rejection reject(Reply reply, Verdict rejected);

}
