package io.github.jsonguardrail;

import java.util.List;

import dev.langchain4j.data.message.ChatMessage;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link OutputRule} or a {@link ToolRule} knows of the call, for the length of
 * one check.
 */
public interface RuleContext {

	/**
	 * Returns the arguments of the service method.
	 * @return the arguments, or none on a plain model
	 */
	List<Object> arguments();

	/**
	 * Returns the messages as first sent in this round, with retrieved text and tool
	 * results, and without the outline.
	 * @return the messages, or none where a reply is validated by its text alone
	 */
	List<ChatMessage> messages();

	/**
	 * Returns the id of the conversation.
	 * @return the {@code @MemoryId} argument, LangChain4j's {@code "default"} for a
	 * method that has none, or null outside an AI service
	 */
	@Nullable Object memoryId();

	/**
	 * Returns the checked tool calls that have been accepted in this service call. One
	 * whose tool threw is among them, since it may have had its effect. So is one that is
	 * held for approval, since it may yet run. One that was rolled back is not, and
	 * neither is a repeat that did not run.
	 * @return the calls in the order in which they started, without the one that is being
	 * checked
	 */
	List<ToolCall> acceptedCalls();

	/**
	 * Rejects the value. All the problems of a reply are reprompted together.
	 * @param path where the problem is, from the value, such as {@code lines[2].sku};
	 * empty for the value itself
	 * @param sentence what the model should do about it
	 */
	void reject(String path, String sentence);

	/**
	 * Marks the value for review. A {@link Checked} is delivered at once with this doubt,
	 * and the model is not asked again. Where the caller cannot see doubts, this rejects
	 * the value.
	 * <p>
	 * A doubt about a tool call holds it for {@link Approvals}, with this sentence as the
	 * reason. It rejects the call where approval is off, or the tool cannot be held.
	 * @param path where the doubt is, as for {@link #reject}
	 * @param sentence why a person should look at it
	 */
	void doubt(String path, String sentence);

}
