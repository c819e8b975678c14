package io.github.jsonguardrail.support;

import java.lang.reflect.Type;
import java.util.List;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;

import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Calls a scripted model through a guardrail, to see what is asked for and what is
 * rejected.
 */
public final class Calls {

	/** A request whose answer is asked for with no envelope, unless it is a scalar. */
	public static final ChatRequest BARE = request(ResponseFormat.TEXT);

	/** A request in JSON mode, where an answer that is no object gets an envelope. */
	public static final ChatRequest ENVELOPED = request(ResponseFormat.JSON);

	private static final String BEFORE_THE_OUTLINE = "in place of each <...>:\n";

	private Calls() {
	}

	public static ChatRequest request(ResponseFormat format) {
		return ChatRequest.builder().messages(UserMessage.from("Read it.")).responseFormat(format).build();
	}

	/**
	 * Returns the problems of a call's first reply, or none where the call succeeds.
	 */
	public static List<Problem> problems(Runnable call) {
		try {
			call.run();
			return List.of();
		}
		catch (OutputGuardrailException ex) {
			return Starter.invalidReply(ex).attempts().get(0).problems();
		}
	}

	public static String outline(Type type) {
		return outline(type, BARE);
	}

	public static String outline(Type type, ChatRequest request) {
		return outline(ask(type, request, false));
	}

	/**
	 * Returns the outline in the first request that a model got.
	 */
	public static String outline(ScriptedModel model) {
		String text = model.texts(0).get(0);
		return text.substring(text.indexOf(BEFORE_THE_OUTLINE) + BEFORE_THE_OUTLINE.length());
	}

	public static JsonSchema schema(Type type) {
		return schema(ask(type, request(null), true));
	}

	/**
	 * Returns the response schema of the first request that a model got.
	 */
	public static JsonSchema schema(ScriptedModel model) {
		return model.requests().get(0).responseFormat().jsonSchema();
	}

	private static ScriptedModel ask(Type type, ChatRequest request, boolean takesSchemas) {
		JsonExtractorOutputGuardrail<?> guardrail = JsonExtractorOutputGuardrail.builder(type).maxAttempts(1).build();
		ScriptedModel model = new ScriptedModel("").takingSchemas(takesSchemas);
		Starter.invalidReply(catchThrowable(() -> guardrail.chat(model, request)));
		return model;
	}

}
