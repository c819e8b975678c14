package io.github.jsonguardrail.internal.loop;

import java.util.Objects;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.output.TokenUsage;
import io.github.jsonguardrail.internal.output.Setting;
import io.github.jsonguardrail.internal.output.Settings;
import io.github.jsonguardrail.internal.provider.TokenLimit;
import org.jspecify.annotations.Nullable;

/**
 * How the later attempts of one call differ from its first.
 */
final class RetryPolicy {

	private final Settings settings;

	private final @Nullable Integer maxOutputTokens;

	/** Once a reply has been cut, each later request needs the higher limit. */
	private boolean limitRaised;

	RetryPolicy(Settings settings) {
		this.settings = settings;
		this.maxOutputTokens = (Integer) settings.find(Setting.RETRY_MAX_OUTPUT_TOKENS);
	}

	/**
	 * Returns a request without what belongs to the model that it was made for.
	 */
	static ChatRequest forAnotherModel(ChatRequest request) {
		return ChatRequest.builder()
			.messages(request.messages())
			.toolSpecifications(request.toolSpecifications())
			.toolChoice(request.toolChoice())
			.build();
	}

	/**
	 * Returns a request with the parameters of a later attempt.
	 */
	ChatRequest tune(ChatRequest request, Responder<?> model) {
		Double temperature = (Double) this.settings.find(Setting.RETRY_TEMPERATURE);
		ChatRequest tuned = (temperature != null) ? request.toBuilder().temperature(temperature).build() : request;
		return (this.limitRaised && isBelowTheLimit(tuned, model))
				? TokenLimit.with(Objects.requireNonNull(this.maxOutputTokens), tuned, model.defaults()) : tuned;
	}

	/**
	 * Raises the limit after a reply was cut, if the request had a lower one.
	 * @return whether asking afresh can now help
	 */
	boolean raiseLimit(ChatRequest sent, Responder<?> model) {
		boolean below = isBelowTheLimit(sent, model);
		this.limitRaised |= below;
		return below;
	}

	private boolean isBelowTheLimit(ChatRequest request, Responder<?> model) {
		return this.maxOutputTokens != null
				&& Objects.requireNonNullElse(TokenLimit.of(request, model.defaults()), 0) < this.maxOutputTokens;
	}

	boolean isOverBudget(@Nullable TokenUsage spent) {
		return spent != null && this.settings.find(Setting.RETRY_TOKEN_BUDGET) instanceof Integer budget
				&& TokenUsages.total(spent) >= budget;
	}

	boolean asksForFailedElements() {
		return (boolean) this.settings.get(Setting.RETRY_FAILED_ELEMENTS);
	}

}
