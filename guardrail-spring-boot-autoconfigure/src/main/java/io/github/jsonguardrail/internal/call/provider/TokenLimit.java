package io.github.jsonguardrail.internal.call.provider;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.DefaultChatRequestParameters;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import org.jspecify.annotations.Nullable;

/**
 * The limit on a reply's tokens. OpenAI has two parameters for it, refuses both together,
 * and refuses the older one for a model that reasons.
 */
public final class TokenLimit {

	private static final String OPEN_AI_PARAMETERS = "dev.langchain4j.model.openai.OpenAiChatRequestParameters";

	private static final Pattern OPEN_AI_REASONING = Pattern.compile("(?:ft:|openai/)?(?:gpt-[5-9]|o\\d).*");

	private TokenLimit() {
	}

	/**
	 * Returns the limit in effect, or null where it is the provider's own.
	 */
	public static @Nullable Integer of(@Nullable ChatRequest request, @Nullable ChatRequestParameters defaults) {
		ChatRequestParameters parameters = inEffect(request, defaults);
		return (isOpenAi(parameters) && OpenAiLimit.of(parameters) != null) ? OpenAiLimit.of(parameters)
				: parameters.maxOutputTokens();
	}

	/**
	 * Returns a request with a limit, under the parameter that the model or the request
	 * already uses. Where they use none, the model's name is the only sign.
	 * @param olderRefused whether the model has refused OpenAI's older parameter
	 */
	static ChatRequest with(int limit, ChatRequest request, ChatRequestParameters defaults, boolean olderRefused) {
		ChatRequestParameters parameters = inEffect(request, defaults);
		boolean newer = isOpenAi(parameters) && (olderRefused || OpenAiLimit.takesNewer(parameters));
		return newer ? OpenAiLimit.with(limit, request) : request.toBuilder().maxOutputTokens(limit).build();
	}

	static ChatRequestParameters inEffect(@Nullable ChatRequest request, @Nullable ChatRequestParameters defaults) {
		ChatRequestParameters base = Objects.requireNonNullElse(defaults, DefaultChatRequestParameters.EMPTY);
		return (request != null) ? base.overrideWith(request.parameters()) : base;
	}

	private static boolean isOpenAi(ChatRequestParameters parameters) {
		return Stream.<Class<?>>iterate(parameters.getClass(), Objects::nonNull, Class::getSuperclass)
			.anyMatch((type) -> type.getName().equals(OPEN_AI_PARAMETERS));
	}

	/**
	 * Loaded only where OpenAI's client is present.
	 */
	private static final class OpenAiLimit {

		static @Nullable Integer of(ChatRequestParameters parameters) {
			return ((OpenAiChatRequestParameters) parameters).maxCompletionTokens();
		}

		static boolean takesNewer(ChatRequestParameters parameters) {
			boolean reasons = ((OpenAiChatRequestParameters) parameters).reasoningEffort() != null
					|| OPEN_AI_REASONING.matcher(String.valueOf(parameters.modelName())).matches();
			return of(parameters) != null || (parameters.maxOutputTokens() == null && reasons);
		}

		static ChatRequest with(int limit, ChatRequest request) {
			return ChatRequest.builder()
				.messages(request.messages())
				.parameters(OpenAiChatRequestParameters.builder()
					.overrideWith(request.parameters())
					.maxCompletionTokens(limit)
					.build())
				.build();
		}

	}

}
