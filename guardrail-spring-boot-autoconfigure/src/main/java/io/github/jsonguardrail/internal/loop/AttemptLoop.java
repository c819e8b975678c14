package io.github.jsonguardrail.internal.loop;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.output.OutputType;
import io.github.jsonguardrail.internal.output.PartialList;
import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.output.RetryModels;
import io.github.jsonguardrail.internal.output.Verdict;
import io.github.jsonguardrail.internal.provider.StopReason;
import io.github.jsonguardrail.internal.reply.Asked;
import io.github.jsonguardrail.internal.reply.Problems;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Makes the attempts for one request. It holds the decisions, and answers each reply with
 * one {@link Step}.
 *
 * @param <M> the kind of model
 */
final class AttemptLoop<M> {

	private static final AiMessage TOO_LONG = AiMessage.from("(a reply too long to repeat)");

	private final AttemptLog log;

	private final OutputType<?> output;

	private final ChatRequest original;

	private final Responder<M> first;

	private final @Nullable Responder<M> last;

	private Question<M> question;

	/** Spent on this round's rejected replies, which the caller never sees. */
	private @Nullable TokenUsage unreported;

	AttemptLoop(AttemptLog log, ChatRequest request, M model, Function<RetryModels, @Nullable M> retryModel,
			Function<M, Responder<M>> responders) {
		M lastModel = retryModel.apply(log.guard().settings().retryModels());
		this.log = log;
		this.output = log.guard().output();
		this.original = request;
		this.first = responders.apply(model);
		this.last = (lastModel != null) ? responders.apply(lastModel) : null;
		log.beginRound(request.messages());
		this.question = question(null);
	}

	Step<M> start() {
		return send(List.of());
	}

	private Step<M> send(List<Problem> problems) {
		return new Step.Send<>(this.question.to().model(), this.question.request(),
				(this.question.list() == null) ? this.question.asked() : null, problems);
	}

	/**
	 * Puts the next question. It follows from the whole call's attempts, so a round of
	 * tool use does not set it back.
	 */
	private Question<M> question(@Nullable Correction correction) {
		Responder<M> responder = responder();
		FormattedRequest formatted = FormattedRequest.of(
				responder.equals(this.first) ? this.original : RetryPolicy.forAnotherModel(this.original),
				this.output.format(), responder);
		ChatRequest request = this.log.thinking()
			.restore((correction != null) ? formatted.again(correction) : formatted.request(), responder.model());
		return new Question<>(responder, this.log.isRetrying() ? this.log.policy().tune(request, responder) : request,
				new Asked(formatted.envelope(), this.output.format().placeholders()), correction);
	}

	private Responder<M> responder() {
		return (this.last != null && this.log.isRetrying() && this.log.attemptsLeft() == 1) ? this.last : this.first;
	}

	Step<M> receive(ChatResponse response) {
		this.log.spend(response.tokenUsage());
		if (response.aiMessage().hasToolExecutionRequests()) {
			return deliver(response, response.aiMessage());
		}
		Reply reply = this.question.reply(response, this.log.caller().parameters());
		Verdict.Failure stopped = this.output.stopped(reply.exchange());
		if (stopped != null && StopReason.of(response) == StopReason.TOKEN_LIMIT && this.log.attemptsLeft() > 1
				&& this.log.policy().raiseLimit(this.question.request(), this.question.to())) {
			Problem cut = new Problem("$", Problem.Kind.TRUNCATED, "the reply was cut off at the token limit");
			return reject(reply, this.log.refuse(reply, cut), (rejected) -> null);
		}
		PartialList list = this.question.list();
		Reply whole = (list != null && stopped == null) ? list.join(reply) : reply;
		if (whole == null) {
			// The elements are still wanted, at their places in the list last shown.
			return reject(reply, this.log.refuse(reply, Objects.requireNonNull(list).misfit()),
					(rejected) -> Objects.requireNonNull(this.question.correction()).again());
		}
		Verdict verdict = this.log.check(whole);
		if (verdict instanceof Verdict.Accepted accepted) {
			this.log.accept(accepted);
			return deliver(response, response.aiMessage().withText(accepted.json()));
		}
		return reject(whole, (Verdict.Failure) verdict, (rejected) -> correct(whole, rejected));
	}

	/**
	 * Answers a streamed reply that was stopped for its length, and of which nothing is
	 * kept.
	 */
	Step<M> overflow(int limit) {
		Reply reply = this.question.reply(ChatResponse.builder().aiMessage(TOO_LONG).build(),
				this.log.caller().parameters());
		return reject(reply, this.log.refuse(reply, Problems.tooLong(limit)), (rejected) -> correct(reply, rejected));
	}

	/**
	 * Notes a failure, and asks again if that is allowed.
	 * @param correction makes what follows the request, or null to send that afresh
	 */
	private Step<M> reject(Reply reply, Verdict.Failure failure,
			Function<Verdict.Rejected, @Nullable Correction> correction) {
		ChatResponse response = reply.exchange().responseFromLLM();
		this.log.reject(reply.text(), failure, response.tokenUsage());
		if (this.log.caller().isAboutToRefuse()) {
			return deliver(response, response.aiMessage());
		}
		if (!(failure instanceof Verdict.Rejected rejected) || !this.log.allowsAnother()) {
			return new Step.Fail<>(this.log.failure(failure));
		}
		if (this.log.hasEnded()) {
			return new Step.Fail<>(new CancellationException("The call ended before its reprompt was sent"));
		}
		this.unreported = TokenUsages.sum(this.unreported, response.tokenUsage());
		this.question = question(correction.apply(rejected));
		return send(failure.problems());
	}

	private @Nullable Correction correct(Reply reply, Verdict.Rejected rejected) {
		if (rejected.reprompt() == null) {
			return null;
		}
		if (this.output.reader().isTooLong(reply.text())) {
			return new Correction(TOO_LONG, rejected.reprompt(), null, false);
		}
		PartialList list = this.log.policy().asksForFailedElements()
				? PartialList.of(this.output, reply, rejected.problems()) : null;
		// A model that has copied the JSON that it was shown would copy it once more.
		boolean copied = list == null && this.log.isRepeating() && responder().equals(this.question.to());
		return new Correction(copied ? null : unsigned(reply.exchange().responseFromLLM().aiMessage()),
				rejected.reprompt(), list, false);
	}

	private Step<M> deliver(ChatResponse response, AiMessage message) {
		// What is kept for a later request follows the caller's own history there.
		boolean kept = message.hasToolExecutionRequests() || this.log.caller().parameters().chatMemory() != null;
		boolean afterOtherHistory = kept && !this.question.request().messages().equals(this.original.messages());
		return new Step.Deliver<>(ChatResponse.builder()
			.aiMessage(afterOtherHistory ? unsigned(message) : message)
			.metadata(TokenUsages.replace(response.metadata(), TokenUsages.sum(this.unreported, response.tokenUsage()),
					!this.question.to().equals(this.first)))
			.build());
	}

	private AiMessage unsigned(AiMessage message) {
		return this.log.thinking()
			.withhold(message, this.question.to().provider(), this.question.to().model(),
					this.question.request().messages());
	}

}
