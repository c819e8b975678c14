package io.github.jsonguardrail.internal.call.provider;

import java.util.Objects;
import java.util.Optional;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.model.anthropic.AnthropicChatResponseMetadata;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.ChatResponseMetadata;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import org.jspecify.annotations.Nullable;

/**
 * Why a model stopped, in more detail than a {@link FinishReason} has.
 */
public enum StopReason {

	/** Also where the client reports no reason at all, as many do. */
	FINISHED,

	TOKEN_LIMIT, CONTEXT_WINDOW, CONTENT_FILTER, REFUSAL, UNKNOWN;

	private static final String ANTHROPIC_METADATA = "dev.langchain4j.model.anthropic.AnthropicChatResponseMetadata";

	public static StopReason of(ChatResponse response) {
		return switch (Objects.requireNonNullElse(response.finishReason(), FinishReason.STOP)) {
			case LENGTH -> TOKEN_LIMIT;
			case CONTENT_FILTER -> CONTENT_FILTER;
			case OTHER -> response.metadata().getClass().getName().equals(ANTHROPIC_METADATA)
					? AnthropicStop.of(response.metadata()) : UNKNOWN;
			default -> FINISHED;
		};
	}

	/**
	 * Returns whether a reply that calls tools stopped at the token limit. The Gemini and
	 * Ollama clients report {@code TOOL_EXECUTION} for any such reply, so there only the
	 * number of tokens tells.
	 * @param tokenLimit the limit in effect, or null where it is the provider's own
	 */
	public static boolean isCut(ChatResponse response, @Nullable Integer tokenLimit) {
		TokenUsage usage = response.tokenUsage();
		Integer written = (usage != null) ? usage.outputTokenCount() : null;
		return response.finishReason() == FinishReason.LENGTH
				|| (tokenLimit != null && written != null && written >= tokenLimit);
	}

	/**
	 * Reads the reason that Anthropic's client keeps only in the raw response. Loaded
	 * only where that client is present.
	 */
	private static final class AnthropicStop {

		private static final ObjectMapper JSON = new ObjectMapper();

		static StopReason of(ChatResponseMetadata metadata) {
			AnthropicChatResponseMetadata raw = (AnthropicChatResponseMetadata) metadata;
			String body = raw.rawServerSentEvents()
				.stream()
				.filter((event) -> "message_delta".equals(event.event()))
				.map(ServerSentEvent::data)
				.reduce((earlier, later) -> later)
				.or(() -> Optional.ofNullable(raw.rawHttpResponse()).map(SuccessfulHttpResponse::body))
				.orElse("");
			try {
				JsonNode message = JSON.readTree(body);
				return switch ((message.has("delta") ? message.get("delta") : message).path("stop_reason").asText()) {
					case "refusal" -> REFUSAL;
					case "model_context_window_exceeded" -> CONTEXT_WINDOW;
					default -> UNKNOWN;
				};
			}
			catch (JsonProcessingException ex) {
				return UNKNOWN;
			}
		}

	}

}
