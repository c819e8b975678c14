package io.github.jsonguardrail.internal.service;

import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.ChatExecutor;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.ChatResponseMetadata;
import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.output.Messages;
import org.jspecify.annotations.Nullable;

/**
 * The attempt loop for one of LangChain4j's model requests. It holds the decisions; the
 * blocking, asynchronous and streaming wrappers only do the sending.
 */
final class Round {

	private final Call call;

	private final Question question;

	private final Supplier<ChatExecutor.AbstractBuilder<?>> executors;

	private ChatRequest request;

	/** Spent on this round's rejected replies, which LangChain4j never sees. */
	private @Nullable TokenUsage unreported;

	Round(Call call, Question question, Supplier<ChatExecutor.AbstractBuilder<?>> executors) {
		this.call = call;
		this.question = question;
		this.executors = executors;
		this.request = question.request();
	}

	Call call() {
		return this.call;
	}

	/**
	 * Sends the next request.
	 */
	<R> R send(Function<ChatRequest, R> model) {
		return this.call.send(() -> model.apply(this.request));
	}

	/**
	 * Judges a reply.
	 * @return the response to hand on, or null if there is another request to send
	 * @throws OutputGuardrailException if the call has failed
	 */
	@Nullable ChatResponse receive(ChatResponse response) {
		AiMessage reply = response.aiMessage();
		this.call.spend(response.tokenUsage());
		if (reply.hasToolExecutionRequests()) {
			return handOn(response, reply);
		}
		String text = Messages.textOf(reply);
		String opened = (this.question.envelope() != null) ? this.call.guard().openEnvelope(text) : text;
		CheckExecutor executor = new CheckExecutor(
				() -> this.executors.get().chatRequest(this.request).invocationContext(this.call.invocation()).build());
		Verdict verdict = this.call.check(OutputGuardrailRequest.builder()
			.responseFromLLM(
					opened.equals(text) ? response : response.toBuilder().aiMessage(reply.withText(opened)).build())
			.chatRequest(this.request)
			.chatExecutor(executor)
			.requestParams(this.call.parameters())
			.build());
		if (verdict.value() != null) {
			this.call.accept(verdict, executor.sawRepair());
			return handOn(response, reply.withText(verdict.text()));
		}
		boolean retry = this.call.reject(text, verdict, response.tokenUsage());
		if (this.call.isStoppedByModeration()) {
			return handOn(response, reply);
		}
		if (!retry) {
			throw this.call.failure(verdict);
		}
		if (this.call.hasEnded()) {
			throw new CancellationException("The call ended before its reprompt was sent");
		}
		this.unreported = TokenUsage.sum(this.unreported, response.tokenUsage());
		boolean tooLong = this.call.guard().output().reader().isTooLong(text);
		this.request = verdict.result()
			.getReprompt()
			.map((reprompt) -> this.question.again(reply, tooLong, reprompt))
			.orElse(this.question.request());
		return null;
	}

	private ChatResponse handOn(ChatResponse response, AiMessage message) {
		ChatResponseMetadata metadata = (this.unreported == null) ? response.metadata()
				: response.metadata().toBuilder().tokenUsage(this.unreported.add(response.tokenUsage())).build();
		return ChatResponse.builder().aiMessage(message).metadata(metadata).build();
	}

}
