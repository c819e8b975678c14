package io.github.jsonguardrail.internal.loop;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.call.Attempts;
import io.github.jsonguardrail.internal.call.CallFailures;
import io.github.jsonguardrail.internal.call.CallState;
import io.github.jsonguardrail.internal.call.TokenUsages;
import io.github.jsonguardrail.internal.output.EarlyStops;
import io.github.jsonguardrail.internal.output.OutputType;
import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.provider.StopReason;
import io.github.jsonguardrail.internal.read.ReplyReader;
import io.github.jsonguardrail.internal.read.RequestedFormat;
import io.github.jsonguardrail.internal.verdict.Verdict;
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

	private final CallState call;

	private final Attempts attempts;

	private final OutputType output;

	private final RetryPolicy policy;

	private final ChatRequest original;

	private final Responder<M> first;

	/** The model that takes the last attempt, where that is another. */
	private final @Nullable Responder<M> last;

	private Question<M> question;

	/** Spent on this round's rejected replies, which the caller never sees. */
	private @Nullable TokenUsage unreported;

	private AttemptLoop(CallState call, ChatRequest request, Responder<M> first, @Nullable Responder<M> last) {
		this.call = call;
		this.attempts = call.attempts();
		this.output = call.guard().output();
		this.policy = new RetryPolicy(call.guard().settings().retry());
		this.original = request;
		this.first = first;
		this.last = last;
		call.beginRound(request.messages());
		this.question = question(null);
	}

	static AttemptLoop<ChatModel> of(CallState call, ChatModel model, ChatRequest request) {
		ChatModel last = call.guard().settings().retry().models().blocking();
		return new AttemptLoop<>(call, request, Responder.of(model), (last != null) ? Responder.of(last) : null);
	}

	static AttemptLoop<StreamingChatModel> of(CallState call, StreamingChatModel model, ChatRequest request) {
		StreamingChatModel last = call.guard().settings().retry().models().streaming();
		return new AttemptLoop<>(call, request, Responder.of(model), (last != null) ? Responder.of(last) : null);
	}

	Step<M> start() {
		return send(List.of());
	}

	private Step<M> send(List<Problem> problems) {
		return new Step.Send<>(this.question.to().model(), this.question.request(),
				(this.question.list() == null) ? this.question.requested() : null, problems);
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
		ChatRequest request = this.call.thinking()
			.restore((correction != null) ? formatted.again(correction) : formatted.request(), responder.model());
		return new Question<>(responder,
				this.attempts.isRetrying() ? this.policy.tune(request, responder, this.call.isTokenLimitRaised())
						: request,
				new RequestedFormat(formatted.envelope(), this.output.format().placeholders()), correction);
	}

	private Responder<M> responder() {
		return (this.last != null && this.attempts.isRetrying() && this.attempts.left() == 1) ? this.last : this.first;
	}

	Step<M> receive(ChatResponse response) {
		this.attempts.spend(response.tokenUsage());
		if (response.aiMessage().hasToolExecutionRequests()) {
			return deliver(response, response.aiMessage());
		}
		Reply reply = replyOf(response);
		boolean stopped = EarlyStops.check(reply.exchange(), this.output, reply.format()) != null;
		if (stopped && StopReason.of(response) == StopReason.TOKEN_LIMIT && this.attempts.left() > 1
				&& this.policy.canRaiseLimit(this.question.request(), this.question.to())) {
			this.call.raiseTokenLimit();
			Problem cut = new Problem("$", Problem.Kind.TRUNCATED, "the reply was cut off at the token limit");
			return reject(reply, this.call.refuse(reply, cut), () -> null);
		}
		PartialList list = this.question.list();
		Reply whole = (list != null && !stopped) ? list.join(reply) : reply;
		if (whole == null) {
			// The elements are still wanted, at their places in the list last shown.
			return reject(reply, this.call.refuse(reply, Objects.requireNonNull(list).misfit()),
					() -> Objects.requireNonNull(this.question.correction()).again());
		}
		Verdict verdict = this.call.judge(whole);
		if (verdict.isAccepted()) {
			this.call.accept(verdict);
			return deliver(response, response.aiMessage().withText(verdict.requireJson()));
		}
		return reject(whole, verdict, () -> correct(whole, verdict));
	}

	/**
	 * Answers a streamed reply that was stopped for its length, and of which nothing is
	 * kept.
	 */
	Step<M> overflow(int limit) {
		Reply reply = replyOf(ChatResponse.builder().aiMessage(TOO_LONG).build());
		Verdict verdict = this.call.refuse(reply, ReplyReader.tooLong(limit));
		return reject(reply, verdict, () -> correct(reply, verdict));
	}

	private Reply replyOf(ChatResponse response) {
		return this.question.reply(response, this.call.caller().parameters(), this.output.format());
	}

	/**
	 * Notes a rejection, and asks again if that is allowed.
	 * @param correction makes what follows the request, or null to send that afresh
	 */
	private Step<M> reject(Reply reply, Verdict verdict, Supplier<@Nullable Correction> correction) {
		ChatResponse response = reply.exchange().responseFromLLM();
		this.call.reject(reply.text(), verdict, response.tokenUsage());
		if (this.call.caller().isAboutToRefuse()) {
			return deliver(response, response.aiMessage());
		}
		if (verdict.requireRefusal().fatal() || !this.attempts.allowAnother()) {
			return new Step.Fail<>(CallFailures.noValidReply(this.call, reply, verdict));
		}
		if (this.call.hasEnded()) {
			return new Step.Fail<>(new CancellationException("The call ended before its reprompt was sent"));
		}
		this.unreported = TokenUsages.sum(this.unreported, response.tokenUsage());
		this.question = question(correction.get());
		return send(verdict.problems());
	}

	private @Nullable Correction correct(Reply reply, Verdict rejected) {
		String reprompt = rejected.requireRefusal().reprompt();
		if (reprompt == null) {
			return null;
		}
		if (this.output.pipeline().reader().isTooLong(reply.text())) {
			return new Correction(TOO_LONG, reprompt, null, false);
		}
		PartialList list = this.policy.settings().failedElements()
				? PartialList.of(this.output, reply, rejected.problems()) : null;
		// A model that has copied the JSON that it was shown would copy it once more.
		boolean copied = list == null && this.attempts.isRepeating() && responder().equals(this.question.to());
		return new Correction(copied ? null : unsigned(reply.message()), reprompt, list, false);
	}

	private Step<M> deliver(ChatResponse response, AiMessage message) {
		// A message that is kept for a later request follows the caller's own history
		// there.
		boolean kept = message.hasToolExecutionRequests() || this.call.caller().parameters().chatMemory() != null;
		boolean afterOtherHistory = kept && !this.question.request().messages().equals(this.original.messages());
		return new Step.Deliver<>(ChatResponse.builder()
			.aiMessage(afterOtherHistory ? unsigned(message) : message)
			.metadata(TokenUsages.replace(response.metadata(), TokenUsages.sum(this.unreported, response.tokenUsage()),
					!this.question.to().equals(this.first)))
			.build());
	}

	private AiMessage unsigned(AiMessage message) {
		return this.call.thinking()
			.withhold(message, this.question.to().provider(), this.question.to().model(),
					this.question.request().messages());
	}

}
