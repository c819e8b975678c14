package io.github.jsonguardrail.internal.call.provider;

import java.util.List;
import java.util.Objects;

import dev.langchain4j.internal.Utils;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.ToolChoice;
import org.jspecify.annotations.Nullable;

/** Tells a model not to call tools, in a way that its provider takes. */
public final class ToolBan {

	private ToolBan() {
	}

	/**
	 * Returns a request that allows no tool call, as far as the provider can be told so.
	 */
	public static ChatRequest on(ChatRequest request, @Nullable ModelProvider provider,
			ChatRequestParameters defaults) {
		if (Utils.isNullOrEmpty(TokenLimit.inEffect(request, defaults).toolSpecifications())) {
			// OpenAI refuses a tool choice without tools.
			return request;
		}
		return switch (Objects.requireNonNullElse(provider, ModelProvider.OTHER)) {
			// The tools stay, since Claude's signatures and the providers' caches cover
			// them.
			case OPEN_AI, ANTHROPIC, GOOGLE_AI_GEMINI -> request.toBuilder().toolChoice(ToolChoice.NONE).build();
			// Claude needs the tools of its history, and these clients may lack that
			// choice.
			case AMAZON_BEDROCK, GOOGLE_VERTEX_AI_ANTHROPIC -> request;
			// Ollama's client, like others, throws for any choice but the automatic one.
			default -> ChatRequest.builder()
				.messages(request.messages())
				.parameters(ChatRequestParameters.builder()
					.overrideWith(request.parameters())
					.toolSpecifications(List.of())
					.toolChoice(null)
					.build())
				.build();
		};
	}

}
