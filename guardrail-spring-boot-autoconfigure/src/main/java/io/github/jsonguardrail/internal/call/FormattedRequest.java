package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.internal.call.provider.SchemaSupport;
import io.github.jsonguardrail.internal.call.provider.SignedThinking;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.examples.ShownExample;
import io.github.jsonguardrail.internal.guard.examples.ShownExamples;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Format;
import org.jspecify.annotations.Nullable;

/**
 * A request that tells the model what to write: by a response schema, an outline,
 * examples, or several of these. Without examples, the outline follows the question. With
 * them it is in the system message, so that the question looks like the examples before
 * it.
 *
 * @param request the request to send
 * @param envelope the key that it asks for the value under, if it does
 * @param exampleMessages how many of its messages are examples
 */
record FormattedRequest(ChatRequest request, @Nullable String envelope, int exampleMessages) {

	private static final String INSTRUCTION = "\n\nAnswer with JSON only, in this format, with a value in place of each <...>:\n";

	private static final String BESIDE_EXAMPLES = "Answer in this JSON format:\n";

	/** OpenAI refuses JSON mode unless a message has the word "JSON". */
	private static final String FOR_JSON_MODE = "Answer in JSON.";

	/** Providers refuse an assistant message with no text. */
	private static final AiMessage NO_TEXT = AiMessage.from("(empty reply)");

	private static final AiMessage NOT_SHOWN = AiMessage.from("(a rejected reply)");

	static FormattedRequest of(ChatRequest request, Format format, ShownExamples examples, Responder<?> model) {
		ResponseFormat own = request.responseFormat();
		ResponseFormat effective = (own != null) ? own : model.defaults().responseFormat();
		// In JSON mode a model can write only an object, so a list needs an envelope.
		boolean jsonMode = effective != null && effective.type() == ResponseFormatType.JSON
				&& effective.jsonSchema() == null;
		// A format of the user's is never replaced. Plain JSON mode on the model does not
		// count as one, since some clients need it before they send a schema.
		boolean mayAddSchema = own == null && (effective == null || jsonMode);
		SchemaSupport support = mayAddSchema ? model.schemaSupport(request, format.complexity()) : SchemaSupport.NONE;
		JsonSchema schema = (support != SchemaSupport.NONE) ? format.schema() : null;
		boolean needsObject = schema != null || jsonMode || (effective == null && format.prefersEnvelope());
		String outline = needsObject ? format.objectOutline() : format.outline();
		ChatRequest formatted = (schema != null) ? Requests.withSchema(request, schema) : request;
		boolean schemaSuffices = schema != null && support == SchemaSupport.FULL;
		// The outline of a scalar has its envelope also where no provider needs it.
		List<ChatMessage> turns = turnsOf(examples, outline.equals(format.objectOutline()) ? format.envelope() : null);
		if (!turns.isEmpty()) {
			formatted = Requests.precededBy(formatted, turns);
			if (!schemaSuffices && !examples.replaceOutline()) {
				formatted = Requests.withSystemText(formatted, BESIDE_EXAMPLES + outline);
			}
			else if (jsonMode && schema == null) {
				formatted = Requests.withSystemText(formatted, FOR_JSON_MODE);
			}
		}
		else if (!schemaSuffices) {
			formatted = withOutline(formatted, outline, model);
		}
		return new FormattedRequest(formatted, needsObject ? format.envelope() : null, turns.size());
	}

	private static List<ChatMessage> turnsOf(ShownExamples examples, @Nullable String envelope) {
		List<ChatMessage> turns = new ArrayList<>();
		for (ShownExample shown : examples.nearestLast()) {
			turns.add(UserMessage.from(shown.example().text()));
			turns.add(AiMessage
				.from((envelope != null) ? "{" + JsonText.quote(envelope) + ":" + shown.json() + "}" : shown.json()));
		}
		return turns;
	}

	private static ChatRequest withOutline(ChatRequest request, String outline, Responder<?> model) {
		String text = INSTRUCTION + outline;
		return isLastUserMessageSigned(request.messages(), model)
				? Requests.followedBy(request, UserMessage.from(text.strip()))
				: Requests.withInstruction(request, text);
	}

	/** Claude refuses a signed tool call if a message before it has changed. */
	private static boolean isLastUserMessageSigned(List<ChatMessage> messages, Responder<?> model) {
		for (int i = messages.size() - 1; i >= 0 && !(messages.get(i) instanceof UserMessage); i--) {
			if (SignedThinking.isBoundToHistory(messages.get(i), model.provider())) {
				return true;
			}
		}
		return false;
	}

	/**
	 * Returns this request, then the rejected reply if it is shown, then the reprompt.
	 */
	ChatRequest with(Correction correction) {
		String text = correction.text() + ((this.envelope != null)
				? "\n\nPut the answer in an object, as {" + JsonText.quote(this.envelope) + ": ...}." : "");
		AiMessage rejected = correction.rejected();
		if (rejected != null) {
			return Requests.followedBy(this.request, Reply.textOf(rejected).isBlank() ? NO_TEXT : rejected,
					UserMessage.from(text));
		}
		// Some providers refuse a user message right after another, or after a tool's
		// result. A user message that tool calls follow is never edited.
		List<ChatMessage> messages = this.request.messages();
		return (messages.get(messages.size() - 1) instanceof ToolExecutionResultMessage)
				? Requests.followedBy(this.request, NOT_SHOWN, UserMessage.from(text))
				: Requests.withInstruction(this.request, "\n\n" + text);
	}

}
