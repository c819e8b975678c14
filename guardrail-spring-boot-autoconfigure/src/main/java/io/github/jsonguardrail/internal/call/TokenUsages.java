package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponseMetadata;
import dev.langchain4j.model.output.TokenUsage;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the usage of models whose clients have different classes for it.
 */
final class TokenUsages {

	/** A rule of thumb for English text and for JSON. */
	private static final int CHARACTERS_PER_TOKEN = 4;

	private TokenUsages() {
	}

	static @Nullable TokenUsage sum(@Nullable TokenUsage one, @Nullable TokenUsage other) {
		return (one == null || other == null || one.getClass() == other.getClass()) ? TokenUsage.sum(one, other)
				: plain(one).add(plain(other));
	}

	/** Estimates the tokens of a request's text and of its reply. */
	static long estimate(ChatRequest request, long replyLength) {
		long sent = request.messages()
			.stream()
			.flatMap(TokenUsages::textsOf)
			.filter(Objects::nonNull)
			.mapToLong(String::length)
			.sum();
		return (sent + replyLength) / CHARACTERS_PER_TOKEN;
	}

	private static Stream<String> textsOf(ChatMessage message) {
		if (message instanceof SystemMessage system) {
			return Stream.of(system.text());
		}
		if (message instanceof AiMessage reply) {
			return Stream.concat(Stream.of(reply.text()),
					reply.toolExecutionRequests().stream().map(ToolExecutionRequest::arguments));
		}
		List<Content> contents = (message instanceof UserMessage user) ? user.contents()
				: (message instanceof ToolExecutionResultMessage result) ? result.contents() : List.of();
		return contents.stream().filter(TextContent.class::isInstance).map((content) -> ((TextContent) content).text());
	}

	static TokenUsage plain(TokenUsage usage) {
		return new TokenUsage(usage.inputTokenCount(), usage.outputTokenCount(), usage.totalTokenCount());
	}

	static long total(TokenUsage usage) {
		return (usage.totalTokenCount() != null) ? usage.totalTokenCount()
				: (long) Objects.requireNonNullElse(usage.inputTokenCount(), 0)
						+ Objects.requireNonNullElse(usage.outputTokenCount(), 0);
	}

	/**
	 * Returns a response's metadata with another usage.
	 * @param mixed whether two models have answered. A client's own metadata casts the
	 * usage to its own class, so the sum then needs plain metadata.
	 */
	static ChatResponseMetadata replace(ChatResponseMetadata metadata, @Nullable TokenUsage usage, boolean mixed) {
		if (!mixed) {
			return Objects.equals(usage, metadata.tokenUsage()) ? metadata
					: metadata.toBuilder().tokenUsage(usage).build();
		}
		return ChatResponseMetadata.builder()
			.id(metadata.id())
			.modelName(metadata.modelName())
			.finishReason(metadata.finishReason())
			.tokenUsage((usage != null) ? plain(usage) : null)
			.build();
	}

}
