package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.rag.AugmentationResult;
import dev.langchain4j.rag.content.Content;
import org.jspecify.annotations.Nullable;

/**
 * What the question of a call was made from, which its messages alone do not tell.
 *
 * @param arguments the arguments that may be quoted, as the caller gave them
 * @param original the user message that a template made of them, before retrieval and
 * input guardrails. An argument then counts only if it reached the prompt. Null where
 * each argument counts, as those with {@code @Source} do.
 * @param retrieved the retrieved segments that an answer may quote
 * @param templates the templates from which user messages may have been made
 * @param quotesEarlierTurns whether an answer may quote earlier turns
 */
public record CallQuestion(List<?> arguments, @Nullable UserMessage original, List<Content> retrieved,
		List<MessageTemplate> templates, boolean quotesEarlierTurns) {

	/** The memory id that LangChain4j gives a call that has none. */
	private static final String NO_MEMORY_ID = "default";

	/** On a plain model, the user messages are the arguments. The latest comes first. */
	public static CallQuestion ofRequest(List<ChatMessage> messages) {
		List<ChatMessage> arguments = new ArrayList<>(messages);
		arguments.removeIf((message) -> !(message instanceof UserMessage));
		Collections.reverse(arguments);
		return new CallQuestion(arguments, null, List.of(), List.of(), true);
	}

	/** Returns what LangChain4j tells a guardrail, which does not include the method. */
	public static CallQuestion of(GuardrailRequestParams parameters) {
		InvocationContext invocation = parameters.invocationContext();
		List<Object> arguments = new ArrayList<>(invocation.methodArguments());
		if (hasMemoryId(invocation)) {
			arguments.remove(invocation.chatMemoryId());
		}
		AugmentationResult retrieval = parameters.augmentationResult();
		return new CallQuestion(arguments, invocation.originalUserMessage(),
				(retrieval != null) ? retrieval.contents() : List.of(),
				List.of(MessageTemplate.of(parameters.userMessageTemplate())), hasMemoryId(invocation));
	}

	/** Returns whether a call names the conversation that it belongs to. */
	public static boolean hasMemoryId(InvocationContext invocation) {
		return isMemoryId(invocation.chatMemoryId());
	}

	/** Returns whether an id is a caller's own, and not LangChain4j's stand-in. */
	public static boolean isMemoryId(@Nullable Object id) {
		return id != null && !NO_MEMORY_ID.equals(id);
	}

}
