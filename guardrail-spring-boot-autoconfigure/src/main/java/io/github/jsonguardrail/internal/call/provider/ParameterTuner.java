package io.github.jsonguardrail.internal.call.provider;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

import dev.langchain4j.exception.InvalidRequestException;
import dev.langchain4j.exception.LangChain4jException;
import dev.langchain4j.exception.UnsupportedFeatureException;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts the starter's temperature, token limit and wish for token probabilities on the
 * requests that one call sends to one model. None may turn a rejected reply into a
 * provider's error. So the temperature is left out for models that are known to refuse
 * one, and since a deployment's name can hide the model, the tuner also learns from a
 * refusal.
 */
public final class ParameterTuner {

	private static final Logger logger = LoggerFactory.getLogger(ParameterTuner.class);

	/**
	 * Claude from Opus 4.7 on, and those of OpenAI's models that always reason. A gateway
	 * or a fine-tuning puts a prefix before the name.
	 */
	private static final Pattern FIXED_TEMPERATURE = Pattern
		.compile("(?:.*[/.:])?(?:claude-(?:opus-4[-.][7-9]|[a-z]+-[5-9])\\b|gpt-5(?:-(?!chat)|:|$)|o[1-9]\\b).*");

	/** Bedrock names no parameter: "The maximum tokens you requested exceeds...". */
	private static final Pattern NAMES_TOKEN_LIMIT = Pattern
		.compile("max_?(?:completion_?|output_?)?tokens|maximum tokens you requested");

	private final ChatRequestParameters defaults;

	private final Set<Tuning> refused = EnumSet.noneOf(Tuning.class);

	/** What the latest request was given. */
	private final Set<Tuning> applied = EnumSet.noneOf(Tuning.class);

	public ParameterTuner(ChatRequestParameters defaults) {
		this.defaults = defaults;
	}

	/**
	 * Returns a request with those of the parameters that its model may take.
	 * @param temperature the temperature, or null to leave it
	 * @param tokenLimit the limit that a lower or unknown one is raised to, or null
	 */
	public ChatRequest tune(ChatRequest request, @Nullable Double temperature, @Nullable Integer tokenLimit) {
		this.applied.clear();
		ChatRequest tuned = request;
		if (temperature != null && takesTemperature(request)) {
			tuned = tuned.toBuilder().temperature(temperature).build();
			this.applied.add(Tuning.TEMPERATURE);
		}
		if (tokenLimit != null && canRaiseLimit(request, tokenLimit)) {
			tuned = TokenLimit.with(tokenLimit, tuned, this.defaults, this.refused.contains(Tuning.OLDER_LIMIT_NAME));
			this.applied.add(Tuning.TOKEN_LIMIT);
			if (tuned.maxOutputTokens() != null) {
				this.applied.add(Tuning.OLDER_LIMIT_NAME);
			}
		}
		return tuned;
	}

	/** Returns a tuned request that also asks for token probabilities, where it can. */
	public ChatRequest askForProbabilities(ChatRequest tuned, @Nullable ModelProvider provider) {
		if (this.refused.contains(Tuning.PROBABILITIES) || !OpenAiLogProbs.canAsk(tuned, provider, this.defaults)) {
			return tuned;
		}
		this.applied.add(Tuning.PROBABILITIES);
		return OpenAiLogProbs.ask(tuned);
	}

	/** A model that the user already sends a temperature takes one, whatever its name. */
	private boolean takesTemperature(ChatRequest request) {
		ChatRequestParameters own = TokenLimit.inEffect(request, this.defaults);
		return !this.refused.contains(Tuning.TEMPERATURE)
				&& (own.temperature() != null || !FIXED_TEMPERATURE.matcher(String.valueOf(own.modelName())).matches());
	}

	public boolean canRaiseLimit(ChatRequest request, int tokenLimit) {
		return !this.refused.contains(Tuning.TOKEN_LIMIT)
				&& Objects.requireNonNullElse(TokenLimit.of(request, this.defaults), 0) < tokenLimit;
	}

	/**
	 * Learns from the error that the latest request ended in.
	 * @return whether it names a parameter of ours, so that the request is worth sending
	 * again. Each parameter is given up only once.
	 */
	public boolean learnFrom(Throwable error) {
		String message = String.valueOf(error.getMessage()).toLowerCase(Locale.ROOT);
		// Servers refuse this one with all sorts of status. OpenAI's has been 403.
		if (error instanceof LangChain4jException && message.contains("logprobs") && giveUp(Tuning.PROBABILITIES)) {
			return true;
		}
		if (!(error instanceof InvalidRequestException || error instanceof UnsupportedFeatureException)) {
			return false;
		}
		return (message.contains("temperature") && giveUp(Tuning.TEMPERATURE))
				|| (message.contains("max_completion_tokens") && giveUp(Tuning.OLDER_LIMIT_NAME))
				|| (NAMES_TOKEN_LIMIT.matcher(message).find() && giveUp(Tuning.TOKEN_LIMIT));
	}

	private boolean giveUp(Tuning tuning) {
		boolean learnt = this.applied.contains(tuning) && this.refused.add(tuning);
		if (learnt) {
			logger.warn("The model refused {}, so the request is sent again without it", tuning.description);
		}
		return learnt;
	}

	private enum Tuning {

		TEMPERATURE("retry.temperature or review.temperature"),

		PROBABILITIES("logprobs, which review.min-confidence needs"),

		TOKEN_LIMIT("retry.max-output-tokens"),

		OLDER_LIMIT_NAME("the name max_tokens for retry.max-output-tokens");

		private final String description;

		Tuning(String description) {
			this.description = description;
		}

	}

}
