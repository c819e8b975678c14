package io.github.jsonguardrail.internal.loop;

import java.util.concurrent.CancellationException;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.ChatExecutor;
import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.ChatResponseMetadata;
import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.output.Verdict;
import io.github.jsonguardrail.internal.reply.Asked;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Makes the attempts for one request. It holds the decisions, and answers each reply with
 * one {@link Step}.
 *
 * @param <M> the kind of model
 */
final class AttemptLoop<M> {

	private final AttemptLog log;

	private final Responder<M> responder;

	private final ChatRequest original;

	private final FormattedRequest first;

	private ChatRequest sent;

	/** Spent on this round's rejected replies, which the caller never sees. */
	private @Nullable TokenUsage unreported;

	AttemptLoop(AttemptLog log, Responder<M> responder, ChatRequest request) {
		this.log = log;
		this.responder = responder;
		this.original = request;
		log.beginRound(request.messages());
		this.first = FormattedRequest.of(request, log.guard().output().format(), responder);
		this.sent = this.first.request();
	}

	Step<M> start() {
		this.sent = this.log.thinking().restore(this.sent, this.responder.model());
		return new Step.Send<>(this.responder.model(), this.sent);
	}

	Step<M> receive(ChatResponse response) {
		AiMessage message = response.aiMessage();
		this.log.spend(response.tokenUsage());
		if (message.hasToolExecutionRequests()) {
			return deliver(response, message);
		}
		Verdict verdict = this.log.check(reply(response));
		if (verdict instanceof Verdict.Accepted accepted) {
			this.log.accept(accepted);
			return deliver(response, message.withText(accepted.json()));
		}
		return reject(response, (Verdict.Failure) verdict);
	}

	/**
	 * Answers a streamed reply that was stopped for its length, and of which nothing is
	 * kept.
	 */
	Step<M> overflow(int limit) {
		ChatResponse response = ChatResponse.builder().aiMessage(AiMessage.from(FormattedRequest.TOO_LONG)).build();
		Problem problem = new Problem("$", Problem.Kind.LIMIT_EXCEEDED,
				"the reply is longer than " + limit + " characters");
		return reject(response, this.log.refuse(reply(response), problem));
	}

	private Reply reply(ChatResponse response) {
		GuardrailRequestParams parameters = this.log.caller().parameters();
		// A guardrail subclass gets the model for calls of its own, which are not
		// checked.
		ChatExecutor executor = this.responder.executors()
			.get()
			.chatRequest(this.sent)
			.invocationContext(parameters.invocationContext())
			.build();
		return new Reply(
				OutputGuardrailRequest.builder()
					.responseFromLLM(response)
					.chatRequest(this.sent)
					.chatExecutor(executor)
					.requestParams(parameters)
					.build(),
				new Asked(this.first.envelope(), this.log.guard().output().format().placeholders()), false);
	}

	private Step<M> reject(ChatResponse response, Verdict.Failure failure) {
		AiMessage message = response.aiMessage();
		this.log.reject(Reply.textOf(message), failure, response.tokenUsage());
		if (this.log.caller().isAboutToRefuse()) {
			return deliver(response, message);
		}
		if (!(failure instanceof Verdict.Rejected rejected) || this.log.attemptsLeft() <= 0) {
			return new Step.Fail<>(this.log.failure(failure));
		}
		if (this.log.hasEnded()) {
			return new Step.Fail<>(new CancellationException("The call ended before its reprompt was sent"));
		}
		this.unreported = TokenUsage.sum(this.unreported, response.tokenUsage());
		boolean tooLong = this.log.guard().output().reader().isTooLong(Reply.textOf(message));
		this.sent = (rejected.reprompt() != null) ? this.first.again(unsigned(message), tooLong, rejected.reprompt())
				: this.first.request();
		return start();
	}

	private Step<M> deliver(ChatResponse response, AiMessage message) {
		ChatResponseMetadata metadata = (this.unreported == null) ? response.metadata()
				: response.metadata().toBuilder().tokenUsage(this.unreported.add(response.tokenUsage())).build();
		// What is kept for a later request follows the caller's own history there.
		boolean kept = message.hasToolExecutionRequests() || this.log.caller().parameters().chatMemory() != null;
		return new Step.Deliver<>(ChatResponse.builder()
			.aiMessage((kept && !this.sent.messages().equals(this.original.messages())) ? unsigned(message) : message)
			.metadata(metadata)
			.build());
	}

	private AiMessage unsigned(AiMessage message) {
		return this.log.thinking()
			.withhold(message, this.responder.provider(), this.responder.model(), this.sent.messages());
	}

}
