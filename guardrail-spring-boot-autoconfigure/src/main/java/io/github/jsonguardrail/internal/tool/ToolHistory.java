package io.github.jsonguardrail.internal.tool;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import io.github.jsonguardrail.internal.check.Pipeline;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.read.ReadOptions;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a conversation fit to be sent. Providers refuse one in which a tool call has no
 * result, or has arguments that are not a JSON object, and would then refuse every later
 * call with the same memory.
 *
 * @param repairer what mends arguments whose syntax has one reading, or null where
 * {@code repair} is off
 */
record ToolHistory(@Nullable Pipeline repairer) {

	private static final ReadOptions REPAIRING = ToolSettings.DEFAULTS.with("repair", true).reading();

	private static final String NO_RESULT = "Error: this call has no result, since the request ended first. "
			+ "Do not assume that the tool has run, or that it has not.";

	static ToolHistory of(boolean repair) {
		return new ToolHistory(repair
				? Pipeline.of(BoundType.of(Map.class, List.of(), REPAIRING.maxDepth()), REPAIRING, null, List.of())
				: null);
	}

	/**
	 * Returns a message with <code>{}</code> for arguments that a provider would refuse.
	 */
	ChatMessage storable(ChatMessage message) {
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
		String mended = (this.repairer != null)
				? ArgumentsReader.read(this.repairer, REPAIRING, call.arguments()).json() : null;
		return call.toBuilder().arguments(ArgumentsJson.isObject(mended) ? mended : "{}").build();
	}

	/**
	 * Returns messages with storable arguments and one result for each tool call. An
	 * error also gets its flag back, since a memory store of the user's may have dropped
	 * that, and an invented id that the error echoes would then count as input.
	 */
	List<ChatMessage> mend(List<ChatMessage> messages, ToolLedger ledger) {
		List<ChatMessage> mended = new ArrayList<>(messages.size());
		List<ToolExecutionRequest> unanswered = new ArrayList<>();
		for (ChatMessage message : messages) {
			if (message instanceof ToolExecutionResultMessage result) {
				removeAnswered(unanswered, result);
				boolean lostFlag = !Boolean.TRUE.equals(result.isError()) && ledger.isError(result);
				mended.add(lostFlag ? result.toBuilder().isError(true).build() : result);
				continue;
			}
			answerAll(unanswered, ledger, mended);
			mended.add(storable(message));
			if (message instanceof AiMessage reply) {
				unanswered.addAll(reply.toolExecutionRequests());
			}
		}
		answerAll(unanswered, ledger, mended);
		return mended;
	}

	/** Some providers give a call no id, and its result is then known by its place. */
	private static void removeAnswered(List<ToolExecutionRequest> unanswered, ToolExecutionResultMessage result) {
		int index = 0;
		while (index < unanswered.size() && !Objects.equals(unanswered.get(index).id(), result.id())) {
			index++;
		}
		if (!unanswered.isEmpty()) {
			unanswered.remove((index < unanswered.size()) ? index : 0);
		}
	}

	private static void answerAll(List<ToolExecutionRequest> unanswered, ToolLedger ledger,
			List<ChatMessage> messages) {
		for (ToolExecutionRequest call : unanswered) {
			ToolRuns.Run run = ledger.runs().findInEffect(call.name(), call.arguments());
			boolean ran = run != null && Objects.equals(run.request().id(), call.id());
			messages.add(ToolExecutionResultMessage.builder()
				.id(call.id())
				.toolName(call.name())
				.contents((run != null && ran) ? run.result().resultContents() : List.of(TextContent.from(NO_RESULT)))
				.isError(!ran)
				.build());
		}
		unanswered.clear();
	}

}
