package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.call.provider.StopReason;
import io.github.jsonguardrail.internal.guard.Decision;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Rejection;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Decides what follows each reply in one round of a call: another request, a response for
 * the caller, or a failure. It answers with a {@link Step}, which a transport carries
 * out. {@link QuestionWriter} writes the requests, and {@link Handover} the response.
 * Once an answer is accepted, {@link Sampling} takes over if the settings ask for
 * samples.
 *
 * @param <M> the kind of model
 */
final class AttemptLoop<M> {

	private static final AiMessage TOO_LONG = AiMessage.from("(a reply too long to repeat)");

	private static final Problem CUT = new Problem("$", Problem.Kind.TRUNCATED,
			"the reply was cut off at the token limit");

	private final GuardedAnswer call;

	private final Attempts attempts;

	private final Guard guard;

	private final QuestionWriter<M> questions;

	private final Handover<M> handover;

	/** The question of the latest attempt. */
	private Question<M> question;

	private @Nullable Sampling<M> sampling;

	private AttemptLoop(GuardedAnswer call, ChatRequest request, Responder<M> first, @Nullable Responder<M> last) {
		call.useSchemaOf(request);
		this.call = call;
		this.attempts = call.attempts();
		this.guard = call.guard();
		this.questions = new QuestionWriter<>(call, request, first, last);
		this.handover = new Handover<>(call, this.questions);
		this.question = this.questions.write(null);
	}

	static AttemptLoop<ChatModel> of(GuardedAnswer call, ChatModel model, ChatRequest request) {
		ChatModel last = call.retry().models().blocking();
		return new AttemptLoop<>(call, request, Responder.of(model), (last != null) ? Responder.of(last) : null);
	}

	static AttemptLoop<StreamingChatModel> of(GuardedAnswer call, StreamingChatModel model, ChatRequest request) {
		StreamingChatModel last = call.retry().models().streaming();
		return new AttemptLoop<>(call, request, Responder.of(model), (last != null) ? Responder.of(last) : null);
	}

	Step<M> start() {
		return new Step.Send<>(this.question, List.of());
	}

	/** Answers a complete reply. */
	Step<M> receive(ChatResponse response) {
		this.call.record().replyReceived(this.question.request(), this.question.to().defaults(), response);
		this.handover.noteAuthorOf(this.question);
		if (this.sampling != null) {
			return this.sampling.receive(response);
		}
		if (response.aiMessage().hasToolExecutionRequests()) {
			return deliverUnchecked(response);
		}
		Reply reply = replyOf(response);
		Rejection stop = reply.earlyStop();
		if (stop != null && StopReason.of(response) == StopReason.TOKEN_LIMIT
				&& this.questions.makeRoomAfterCut(this.question, stop.fatal())) {
			return reject(reply, this.call.reject(reply, List.of(CUT)), () -> null);
		}
		PartialList list = this.question.list();
		WrittenReply written = new WrittenReply(reply, WrittenValueFinder.find(reply, this.guard));
		if (list == null || stop != null) {
			return judge(written);
		}
		WrittenReply joined = list.join(written);
		return (joined != null) ? judge(joined) : reject(reply, this.call.reject(reply, List.of(list.joinProblem())),
				Objects.requireNonNull(this.question.correction())::forWholeList);
	}

	/**
	 * Answers a streamed reply that was stopped for its length. The model reports no
	 * usage for it, and none of its text is kept.
	 * @param received how many characters had come
	 */
	Step<M> overflow(int limit, long received) {
		this.call.record().usage().addUnreported(TokenUsages.estimate(this.question.request(), received));
		ChatResponse standIn = ChatResponse.builder().aiMessage(TOO_LONG).build();
		if (this.sampling != null) {
			return this.sampling.reject(standIn, ReplyReader.tooLong(limit));
		}
		Reply reply = replyOf(standIn);
		Rejection rejection = this.call.reject(reply, List.of(ReplyReader.tooLong(limit)));
		return reject(reply, rejection, () -> correct(new WrittenReply(reply, null), rejection));
	}

	/**
	 * Answers an exception from the model. The call fails, unless the model refused a
	 * parameter that the starter added.
	 */
	Step<M> recover(Throwable error) {
		if (this.sampling != null) {
			return this.sampling.recover(error);
		}
		Question<M> again = this.questions.rewriteAfter(error, this.question);
		return (again != null) ? send(again, List.of()) : new Step.Fail<>(error);
	}

	private Reply replyOf(ChatResponse response) {
		return this.question.reply(response, this.call.caller().parameters(), this.guard);
	}

	private Step<M> judge(WrittenReply written) {
		Reply reply = written.reply();
		Decision decision = this.call.judge(reply);
		if (decision instanceof Rejection rejection) {
			Accepted withDoubts = this.call.withDoubts(rejection);
			if (withDoubts != null && !this.call.caller().isAboutToFail()) {
				this.attempts.keepIfBest(rate(withDoubts, written), rejection.problems(), reply.response());
			}
			return reject(reply, rejection, () -> correct(written, rejection));
		}
		AcceptedReply<M> answer = new AcceptedReply<>(this.question, reply, rate((Accepted) decision, written));
		this.call.noteConfidenceOf(answer.verdict());
		if (!this.guard.acceptsDoubts() && !answer.verdict().doubts().isEmpty()
				&& !this.call.caller().isAboutToFail()) {
			return new Step.Fail<>(this.call.failForDoubts(reply, answer.verdict().doubts()));
		}
		if (this.call.review().samples() > 1 && !this.call.caller().isAboutToFail()) {
			this.sampling = new Sampling<>(this.call, this.questions, this.handover, answer);
			return this.sampling.next();
		}
		this.call.accept(answer.verdict());
		return new Step.Deliver<>(this.handover.of(answer));
	}

	/** Adds who wrote an answer, and how sure that model was. */
	private Accepted rate(Accepted answer, WrittenReply written) {
		String model = Objects.requireNonNullElse(written.reply().response().modelName(),
				this.question.to().nameFor(this.question.request()));
		return new ConfidenceReview(this.guard).rate(answer.withModel(model.isBlank() ? null : model), written);
	}

	/**
	 * Notes a rejection, and asks again if that is allowed.
	 * @param correction makes what the next request adds, or null to ask afresh
	 */
	private Step<M> reject(Reply reply, Rejection rejection, Supplier<@Nullable Correction> correction) {
		this.call.countRejected(reply.text(), rejection, reply.response().tokenUsage());
		if (this.call.caller().isAboutToFail()) {
			return deliverUnchecked(reply.response());
		}
		if (rejection.fatal() || !this.attempts.allowAnother()) {
			return giveUp(reply, rejection);
		}
		return send(this.questions.write(correction.get()), rejection.problems());
	}

	/**
	 * Ends the attempts. A caller who gets a {@code Checked} is given the best reply
	 * whose problems can be doubts, unless a subclass of the guardrail has ended the
	 * call. Any other call fails.
	 */
	private Step<M> giveUp(Reply last, Rejection rejection) {
		Attempts.Fallback best = this.attempts.takeFallback();
		if (best == null || (rejection.fatal() && rejection.source() != null && last.earlyStop() == null)) {
			return new Step.Fail<>(CallFailures.noValidReply(this.call, last, rejection));
		}
		this.call.noteConfidenceOf(best.verdict());
		this.call.takeAsAnswer(best.verdict());
		return new Step.Deliver<>(
				this.handover.of(this.question, best.response(), AiMessage.from(best.verdict().json())));
	}

	private @Nullable Correction correct(WrittenReply written, Rejection rejected) {
		Reply reply = written.reply();
		String reprompt = rejected.reprompt();
		if (reprompt == null) {
			return null;
		}
		if (this.guard.pipeline().reader().isTooLong(reply.text())) {
			return new Correction(TOO_LONG, reprompt, null);
		}
		PartialList list = this.call.retry().failedElements() ? PartialList.of(this.guard, written, rejected.problems())
				: null;
		Responder<M> author = this.question.to();
		// Small models repeat a rejected reply that they are shown, so leave it out after
		// the second time.
		if (list == null && this.attempts.isRepeating() && this.questions.responder().equals(author)) {
			return new Correction(null, reprompt, null);
		}
		return new Correction(
				this.call.record()
					.thinking()
					.withhold(reply.message(), author.provider(), author.model(), this.question.request().messages()),
				reprompt, list);
	}

	private Step<M> send(Question<M> next, List<Problem> problems) {
		if (this.call.hasEnded()) {
			return Step.cancelled();
		}
		this.question = next;
		return new Step.Send<>(next, problems);
	}

	/** Hands on a tool call, or any reply in a call that is about to fail anyway. */
	private Step<M> deliverUnchecked(ChatResponse response) {
		return new Step.Deliver<>(this.handover.of(this.question, response, response.aiMessage()));
	}

}
