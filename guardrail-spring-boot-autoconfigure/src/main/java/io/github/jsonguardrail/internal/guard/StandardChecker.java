package io.github.jsonguardrail.internal.guard;

/** Checks replies by the pipeline alone, where no guardrail of the user's takes part. */
record StandardChecker(Pipeline pipeline, Settings settings) implements ReplyChecker {

	@Override
	public Decision read(Reply reply) {
		Rejection stopped = reply.earlyStop();
		if (stopped != null) {
			return stopped;
		}
		Verdict verdict = this.pipeline.read(reply.text(), reply.requested());
		return (verdict instanceof Verdict.Accepted accepted) ? accepted : reject(reply, verdict);
	}

	@Override
	public Rejection reject(Reply reply, Verdict rejected) {

		return Rejections.word(rejected, this.settings.message(),
				() -> reply.element() ? "" : this.settings.reprompt().fill(rejected.problems(), reply.format()));
	}

	/** Finds the answer, and leaves it as JSON. */
	Decision extract(Reply reply) {
		Rejection stopped = reply.earlyStop();
		if (stopped != null) {
			return stopped;
		}
		Verdict verdict = this.pipeline.extract(reply.text(), reply.requested());
		return (verdict instanceof Verdict.Accepted accepted) ? accepted : reject(reply, verdict);
	}

}
