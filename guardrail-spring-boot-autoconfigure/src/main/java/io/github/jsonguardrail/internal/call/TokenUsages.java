package io.github.jsonguardrail.internal.call;

import java.util.Objects;

import dev.langchain4j.model.chat.response.ChatResponseMetadata;
import dev.langchain4j.model.output.TokenUsage;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the usage of models whose clients have different classes for it.
 */
public final class TokenUsages {

	private TokenUsages() {
	}

	public static @Nullable TokenUsage sum(@Nullable TokenUsage one, @Nullable TokenUsage other) {
		return (one == null || other == null || one.getClass() == other.getClass()) ? TokenUsage.sum(one, other)
				: plain(one).add(plain(other));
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
	 * @param mixed whether the call has used two models, whose usage no one client's
	 * metadata can be trusted to hold
	 */
	public static ChatResponseMetadata replace(ChatResponseMetadata metadata, @Nullable TokenUsage usage,
			boolean mixed) {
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
