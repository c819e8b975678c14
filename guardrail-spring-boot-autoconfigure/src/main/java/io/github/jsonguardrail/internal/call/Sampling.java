package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.concurrent.CancellationException;

import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.guard.AnswerComparison;
import io.github.jsonguardrail.internal.guard.Decision;
import io.github.jsonguardrail.internal.guard.IgnoredPaths;
import io.github.jsonguardrail.internal.guard.Rejection;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.problem.Problem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks for an accepted answer again, until there are {@code review.samples} of it or one
 * differs, and then delivers the first. A sample whose request failed, or that was
 * rejected, confirms nothing, so it gives a doubt about the whole answer.
 *
 * @param <M> the kind of model
 */
final class Sampling<M> {

	private static final Logger logger = LoggerFactory.getLogger(Sampling.class);

	private static final Problem CALLED_A_TOOL = new Problem("$", Problem.Kind.NO_JSON, "the reply is a tool call");

	private final GuardedAnswer call;

	private final QuestionWriter<M> questions;

	private final Handover<M> handover;

	private final int wanted;

	private final AcceptedReply<M> answer;

	private Question<M> question;

	/** The samples that agree so far, the answer among them. */
	private int agreeing = 1;

	Sampling(GuardedAnswer call, QuestionWriter<M> questions, Handover<M> handover, AcceptedReply<M> answer) {
		this.call = call;
		this.questions = questions;
		this.handover = handover;
		this.wanted = call.review().samples();
		this.answer = answer;
		this.question = questions.writeSample(answer.question());
	}

	/** Asks for the next sample, or delivers the answer if there are enough. */
	Step<M> next() {
		if (this.agreeing >= this.wanted) {
			return conclude(List.of());
		}
		if (this.call.attempts().isOverBudget()) {
			return unconfirmed("the limit on the cost of this call was reached");
		}
		return this.call.hasEnded() ? Step.cancelled() : new Step.Send<>(this.question, List.of());
	}

	Step<M> receive(ChatResponse response) {
		Reply reply = replyOf(response);
		return compare(response.aiMessage().hasToolExecutionRequests() ? this.call.reject(reply, List.of(CALLED_A_TOOL))
				: this.call.judge(reply), response);
	}

	/** Answers a sample that was rejected before its end. */
	Step<M> reject(ChatResponse standIn, Problem problem) {
		return compare(this.call.reject(replyOf(standIn), List.of(problem)), standIn);
	}

	/**
	 * A caller who cannot see doubts gets the model's error, as for any other request.
	 */
	Step<M> recover(Throwable error) {
		Question<M> again = this.questions.rewriteAfter(error, this.question);
		if (again != null) {
			this.question = again;
			return next();
		}
		if (!this.call.guard().acceptsDoubts() || error instanceof Error || error instanceof CancellationException) {
			return new Step.Fail<>(error);
		}
		// The error's message is the provider's response, which can quote the user's
		// text.
		logger.warn("The model failed to give a sample with {}, so the answer is delivered with a doubt",
				error.getClass().getName());
		return unconfirmed("the request failed");
	}

	private Reply replyOf(ChatResponse response) {
		return this.question.reply(response, this.call.caller().parameters(), this.call.guard());
	}

	private Step<M> compare(Decision sample, ChatResponse response) {
		this.call.countSample(sample, response.tokenUsage());
		if (sample instanceof Rejection) {
			return unconfirmed("it then gave no valid answer");
		}
		List<Problem> differences = AnswerComparison.differences(this.answer.verdict().json(),
				((Accepted) sample).json(), IgnoredPaths.of(this.call.guard()));
		if (!differences.isEmpty()) {
			return conclude(differences);
		}
		this.agreeing++;
		return next();
	}

	private Step<M> unconfirmed(String reason) {
		return conclude(List.of(new Problem("$", Problem.Kind.DISAGREEMENT,
				"the model was to confirm this answer by giving it again, but " + reason)));
	}

	private Step<M> conclude(List<Problem> doubts) {
		if (doubts.isEmpty() || this.call.guard().acceptsDoubts()) {
			this.call.accept(this.answer.verdict().withDoubts(doubts));
			return new Step.Deliver<>(this.handover.of(this.answer));
		}
		return new Step.Fail<>(this.call.failForDoubts(this.answer.reply(), doubts));
	}

}
