package io.github.jsonguardrail.internal.guard;

/** Checks replies by the pipeline alone, where no guardrail of the user's takes part. */
public record StandardChecker(OutputType output) implements ReplyChecker {

	@Override
	public Verdict read(Reply reply) {
		Verdict stopped = reply.earlyStop();
		if (stopped != null) {
			return stopped;
		}
		Verdict verdict = this.output.pipeline().read(reply.text(), reply.requested());
		return verdict.isAccepted() ? verdict : refuse(reply, verdict);
	}

	@Override
	public Verdict refuse(Reply reply, Verdict rejected) {
		Settings settings = this.output.settings();
		return Refusals.word(rejected, settings.message(),
				() -> reply.element() ? "" : settings.reprompt().fill(rejected.problems(), reply.format()));
	}

	/** Finds the answer, and leaves it as JSON. A rejection comes back worded. */
	Verdict extract(Reply reply) {
		Verdict stopped = reply.earlyStop();
		if (stopped != null) {
			return stopped;
		}
		Verdict verdict = this.output.pipeline().extract(reply.text(), reply.requested());
		return verdict.isAccepted() ? verdict : refuse(reply, verdict);
	}

}
