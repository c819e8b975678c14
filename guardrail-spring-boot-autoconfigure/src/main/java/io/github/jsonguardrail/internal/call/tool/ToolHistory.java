package io.github.jsonguardrail.internal.call.tool;

import java.util.ArrayList;
import java.util.List;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import io.github.jsonguardrail.internal.call.OpenCalls;
import io.github.jsonguardrail.internal.call.ToolRun;
import io.github.jsonguardrail.internal.call.ToolRuns;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a conversation fit to be sent. Providers refuse one in which a tool call has no
 * result or two, or has arguments that are not a JSON object, and would then refuse every
 * later call with the same memory.
 *
 * @param repairs whether arguments whose syntax has one reading are mended, and not
 * rejected
 */
public record ToolHistory(boolean repairs) {

	private static final String NO_RESULT = "Error: this call has no result, since the request ended first. "
			+ "Do not assume that the tool has run, or that it has not.";

	private static final AiMessage NO_ANSWER = AiMessage.from("(The request ended before I could answer.)");

	/**
	 * Returns a message with <code>{}</code> for arguments that a provider would refuse.
	 */
	public ChatMessage storable(ChatMessage message) {
		if (!(message instanceof AiMessage reply) || reply.toolExecutionRequests()
			.stream()
			.allMatch((call) -> ArgumentsJson.isObject(call.arguments()))) {
			return message;
		}
		return reply.toBuilder()
			.toolExecutionRequests(reply.toolExecutionRequests().stream().map(this::storable).toList())
			.build();
	}

	/**
	 * A call that was mended and ran keeps its values, so that the model sees what it
	 * did.
	 */
	private ToolExecutionRequest storable(ToolExecutionRequest call) {
		if (ArgumentsJson.isObject(call.arguments())) {
			return call;
		}
		String mended = this.repairs ? ArgumentsReader.mendSyntax(call.arguments()) : null;
		return call.toBuilder().arguments(ArgumentsJson.isObject(mended) ? mended : "{}").build();
	}

	/**
	 * Returns a conversation as a failed call leaves it. Older servers refuse a user
	 * message right after a tool's result, so an assistant message comes last.
	 */
	public List<ChatMessage> close(List<ChatMessage> messages, ToolRuns runs) {
		List<ChatMessage> closed = mend(messages, runs);
		if (!closed.isEmpty() && closed.get(closed.size() - 1) instanceof ToolExecutionResultMessage) {
			closed.add(NO_ANSWER);
		}
		return closed;
	}

	/** Returns messages with storable arguments and one result for each tool call. */
	public List<ChatMessage> mend(List<ChatMessage> messages, ToolRuns runs) {
		List<ChatMessage> mended = new ArrayList<>(messages.size());
		OpenCalls open = null;
		for (ChatMessage message : messages) {
			if (message instanceof ToolExecutionResultMessage result) {
				if (open == null || open.answer(result)) {
					mended.add(result);
				}
				continue;
			}
			answerAll(open, runs, mended);
			mended.add(storable(message));
			open = (message instanceof AiMessage reply && reply.hasToolExecutionRequests())
					? new OpenCalls(reply.toolExecutionRequests()) : null;
		}
		answerAll(open, runs, mended);
		return mended;
	}

	private static void answerAll(@Nullable OpenCalls open, ToolRuns runs, List<ChatMessage> messages) {
		for (ToolExecutionRequest call : (open != null) ? open.remaining() : List.<ToolExecutionRequest>of()) {
			ToolRun run = runs.runFor(call);
			ToolRun.Result effect = (run != null) ? run.effect() : null;
			messages.add(ToolExecutionResultMessage.builder()
				.id(call.id())
				.toolName(call.name())
				.contents((effect != null) ? effect.contents().get() : List.of(TextContent.from(NO_RESULT)))
				.attributes((effect != null) ? effect.attributes() : ToolResults.OWN_WORDS)
				.isError(effect == null)
				.build());
		}
	}

}
