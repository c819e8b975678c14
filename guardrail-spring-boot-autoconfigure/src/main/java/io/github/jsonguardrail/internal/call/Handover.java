package io.github.jsonguardrail.internal.call;

import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.internal.guard.Reply;

/**
 * Makes the one response that the caller gets for a round, from the reply that ends it.
 *
 * @param <M> the kind of model
 */
final class Handover<M> {

	private final CallRecord record;

	private final boolean hasMemory;

	private final QuestionWriter<M> questions;

	private boolean twoModels;

	Handover(GuardedAnswer call, QuestionWriter<M> questions) {
		this.record = call.record();
		this.hasMemory = call.caller().parameters().chatMemory() != null;
		this.questions = questions;
	}

	void noteAuthorOf(Question<M> question) {
		this.twoModels |= this.questions.isRetryModel(question.to());
	}

	/** Returns the response for an answer, whose text is the clean JSON. */
	ChatResponse of(AcceptedReply<M> answer) {
		Reply reply = answer.reply();
		return of(answer.question(), reply.response(), reply.message().withText(answer.verdict().json()));
	}

	/**
	 * Returns a response with the usage of the whole round.
	 * @param message the response's message as the caller gets it
	 */
	ChatResponse of(Question<M> question, ChatResponse response, AiMessage message) {
		boolean sentAgain = message.hasToolExecutionRequests() || this.hasMemory;
		return ChatResponse.builder()
			.aiMessage(sentAgain ? fitForHistory(question, message) : message)
			.metadata(TokenUsages.replace(response.metadata(), this.record.usage().ofRound(), this.twoModels))
			.build();
	}

	/**
	 * Removes the thinking that a provider would refuse when the message is sent again.
	 * By then the outline and the reprompt are no longer before it, and it may go to
	 * another model than the one that wrote it.
	 */
	private AiMessage fitForHistory(Question<M> question, AiMessage message) {
		Responder<M> author = question.to();
		List<ChatMessage> sent = question.request().messages();
		List<ChatMessage> callers = this.questions.original().messages();
		if (this.questions.isRetryModel(author)) {
			return this.record.thinking().withholdAll(message, author.provider(), author.model(), sent, callers.size());
		}
		return sent.equals(callers) ? message
				: this.record.thinking().withhold(message, author.provider(), author.model(), sent);
	}

}
