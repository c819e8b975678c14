package io.github.jsonguardrail.internal.loop;

import java.util.Objects;

import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.internal.provider.TokenLimit;
import io.github.jsonguardrail.internal.settings.RetrySettings;

/** Makes the later attempts of a call differ from its first, as the settings say. */
record RetryPolicy(RetrySettings settings) {

	/** Returns a request without what belongs to the model that it was made for. */
	static ChatRequest forAnotherModel(ChatRequest request) {
		return ChatRequest.builder()
			.messages(request.messages())
			.toolSpecifications(request.toolSpecifications())
			.toolChoice(request.toolChoice())
			.build();
	}

	/**
	 * Returns a request with the parameters of a later attempt.
	 * @param limitRaised whether an earlier reply was cut at its token limit
	 */
	ChatRequest tune(ChatRequest request, Responder<?> model, boolean limitRaised) {
		Double temperature = this.settings.temperature();
		ChatRequest tuned = (temperature != null) ? request.toBuilder().temperature(temperature).build() : request;
		return (limitRaised && canRaiseLimit(tuned, model))
				? TokenLimit.with(Objects.requireNonNull(this.settings.maxOutputTokens()), tuned, model.defaults())
				: tuned;
	}

	/** Returns whether a request has a lower token limit than the settings allow. */
	boolean canRaiseLimit(ChatRequest request, Responder<?> model) {
		Integer higher = this.settings.maxOutputTokens();
		return higher != null && Objects.requireNonNullElse(TokenLimit.of(request, model.defaults()), 0) < higher;
	}

}
