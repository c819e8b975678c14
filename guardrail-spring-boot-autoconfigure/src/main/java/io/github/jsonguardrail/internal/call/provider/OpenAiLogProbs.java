package io.github.jsonguardrail.internal.call.provider;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.DefaultChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.LogProb;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import dev.langchain4j.model.openai.OpenAiChatResponseMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Asks OpenAI's client for token probabilities, and reads them from its response. No
 * other client of LangChain4j hands them on.
 */
final class OpenAiLogProbs {

	private static final boolean CLIENT_PRESENT = isClientPresent();

	private OpenAiLogProbs() {
	}

	private static boolean isClientPresent() {
		try {
			Class.forName("dev.langchain4j.model.openai.LogProb", false, OpenAiLogProbs.class.getClassLoader());
			return true;
		}
		catch (ClassNotFoundException | LinkageError ex) {
			return false;
		}
	}

	/**
	 * Returns whether a request may reach OpenAI's client. A wrapper of the user's may
	 * not say what it wraps. It is asked all the same, since other clients pass over
	 * OpenAI's parameters.
	 */
	static boolean canAsk(ChatRequest request, @Nullable ModelProvider provider, ChatRequestParameters defaults) {
		if (!CLIENT_PRESENT) {
			return false;
		}
		boolean mayBeWrapper = isPlain(defaults) && isPlain(request.parameters())
				&& (provider == null || provider == ModelProvider.OTHER || provider == ModelProvider.OPEN_AI);
		return mayBeWrapper || Client.owns(defaults) || Client.owns(request.parameters());
	}

	private static boolean isPlain(ChatRequestParameters parameters) {
		return parameters.getClass() == DefaultChatRequestParameters.class;
	}

	/**
	 * Adds {@code logprobs} to a request's own parameters, since the streaming client has
	 * no default for it.
	 */
	static ChatRequest ask(ChatRequest request) {
		return Client.ask(request);
	}

	/** Returns the tokens of a response, or none. */
	static List<TokenProbabilities.Token> tokensOf(ChatResponse response) {
		return CLIENT_PRESENT ? Client.tokensOf(response) : List.of();
	}

	/** Loaded only where OpenAI's client is present. */
	private static final class Client {

		static boolean owns(ChatRequestParameters parameters) {
			return parameters instanceof OpenAiChatRequestParameters;
		}

		static ChatRequest ask(ChatRequest request) {
			return ChatRequest.builder()
				.messages(request.messages())
				.parameters(
						OpenAiChatRequestParameters.builder().overrideWith(request.parameters()).logprobs(true).build())
				.build();
		}

		static List<TokenProbabilities.Token> tokensOf(ChatResponse response) {
			List<LogProb> given = (response.metadata() instanceof OpenAiChatResponseMetadata metadata)
					? metadata.logProbs() : null;
			return (given != null) ? given.stream().map(Client::tokenOf).toList() : List.of();
		}

		/** The text of a token is garbled where it has a part of a character. */
		private static TokenProbabilities.Token tokenOf(LogProb given) {
			double logProbability = Objects.requireNonNullElse(given.logprob(), Double.NaN);
			List<Integer> numbers = given.bytes();
			if (numbers == null || numbers.isEmpty()) {
				return new TokenProbabilities.Token(
						Objects.requireNonNullElse(given.token(), "").getBytes(StandardCharsets.UTF_8), logProbability);
			}
			byte[] bytes = new byte[numbers.size()];
			for (int i = 0; i < bytes.length; i++) {
				bytes[i] = Objects.requireNonNullElse(numbers.get(i), 0).byteValue();
			}
			return new TokenProbabilities.Token(bytes, logProbability);
		}

	}

}
