package io.github.jsonguardrail.internal.guard;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import org.jspecify.annotations.Nullable;

/**
 * The models that take the last attempt.
 *
 * @param blocking the one for blocking and async calls
 * @param streaming the one for streams
 */
public record RetryModels(@Nullable ChatModel blocking, @Nullable StreamingChatModel streaming) {

	public static final RetryModels NONE = new RetryModels(null, null);

	/**
	 * Returns the kind of model that calls would need and that is missing, or null where
	 * they have one or none is set.
	 */
	public @Nullable Class<?> missingFor(boolean streams) {
		if (equals(NONE) || (streams ? this.streaming : this.blocking) != null) {
			return null;
		}
		return streams ? StreamingChatModel.class : ChatModel.class;
	}

}
