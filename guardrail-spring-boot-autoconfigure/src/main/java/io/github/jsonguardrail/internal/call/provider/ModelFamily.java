package io.github.jsonguardrail.internal.call.provider;

import java.util.regex.Pattern;

import dev.langchain4j.model.ModelProvider;
import org.jspecify.annotations.Nullable;

/**
 * A group of models that take and refuse the same things in a request.
 */
enum ModelFamily {

	CLAUDE, GEMINI, OPEN_AI,

	/** Ollama, and any other server behind OpenAI's client, such as llama.cpp or vLLM. */
	SELF_HOSTED,

	UNKNOWN;

	private static final Pattern OPEN_AI_NAME = Pattern.compile("(?:ft:|openai/)?(?:gpt-\\d|chatgpt-|o\\d).*");

	static ModelFamily of(@Nullable ModelProvider provider, String modelName) {
		return (provider == null) ? UNKNOWN : switch (provider) {
			case ANTHROPIC, AMAZON_BEDROCK, GOOGLE_VERTEX_AI_ANTHROPIC -> CLAUDE;
			case GOOGLE_AI_GEMINI, GOOGLE_GENAI, GOOGLE_VERTEX_AI_GEMINI -> GEMINI;
			case AZURE_OPEN_AI -> OPEN_AI;
			case OPEN_AI -> OPEN_AI_NAME.matcher(modelName).matches() ? OPEN_AI : SELF_HOSTED;
			case OLLAMA -> SELF_HOSTED;
			default -> UNKNOWN;
		};
	}

	/**
	 * Returns whether one of OpenAI's models may stand behind a client. The model's name
	 * cannot rule that out, since a gateway or an Azure deployment may have any name.
	 */
	static boolean mayBeOpenAi(@Nullable ModelProvider provider) {
		return provider != null && switch (provider) {
			case OPEN_AI, AZURE_OPEN_AI, MICROSOFT_FOUNDRY, GITHUB_MODELS -> true;
			default -> false;
		};
	}

}
