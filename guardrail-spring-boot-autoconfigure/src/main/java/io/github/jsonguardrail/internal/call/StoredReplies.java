package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.UUID;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.ChatExecutor;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.guard.Decision;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.GuardrailResults;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.guard.Rejection;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.ValueForm;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.problem.Problem;

/**
 * Checks a reply or a value outside any call, where no model can be asked again.
 */
public final class StoredReplies {

	private static final ChatModel NO_MODEL = new ChatModel() {

		@Override
		public ChatResponse doChat(ChatRequest request) {
			throw new IllegalStateException("Outside a call there is no model to ask");
		}

	};

	private StoredReplies() {
	}

	/**
	 * Returns a reply's value as the guard presents it. A value that is not in the text
	 * is a doubt.
	 * @throws OutputGuardrailException if anything else is wrong with the reply
	 */
	public static Object check(Guard guard, String reply, String text) {
		OutputGuardrailRequest exchange = exchange("checkReply", reply, text);
		Reply stored = new Reply(exchange, guard.requestedByReprompt(), guard.format(), false, null);
		return deliver(guard, guard.judge(stored, Input.of(exchange)), "reply", reply);
	}

	/**
	 * Does the same for a value that the caller has made. The checks get that object, and
	 * not a copy of it.
	 */
	public static Object checkValue(Guard guard, Object value, String text) {
		String json = guard.writer().write(value);
		OutputGuardrailRequest exchange = exchange("checkValue", json, text);
		Reply given = new Reply(exchange, guard.requestedByReprompt(), guard.format(), false, null, value);
		List<Problem> problems = ValueForm.problemsOf(guard, value, json);
		Decision decision = problems.isEmpty() ? guard.judge(given, Input.of(exchange))
				: guard.reject(given, Verdict.rejected(problems));
		return deliver(guard, decision, "value", json);
	}

	private static Object deliver(Guard guard, Decision decision, String subject, String reply) {
		if (decision instanceof Accepted accepted) {
			return guard.present(accepted);
		}
		Rejection rejection = (Rejection) decision;
		Accepted withDoubts = rejection.withDoubts();
		if (withDoubts != null) {
			return guard.present(withDoubts);
		}
		InvalidReplyException cause = new InvalidReplyException(guard.summarize(rejection.problems()),
				List.of(new InvalidReplyException.Attempt(reply, rejection.problems())), null);
		throw new OutputGuardrailException("%s. The %s is no valid %s. Problems: %s".formatted(rejection.message(),
				subject, guard.typeName(), cause.getMessage()), cause,
				GuardrailResults.failure(reply, rejection, guard));
	}

	/**
	 * Makes up the call that would have given the reply, for rules and subclasses to see.
	 */
	private static OutputGuardrailRequest exchange(String method, String reply, String text) {
		ChatRequest request = ChatRequest.builder().messages(UserMessage.from(text)).build();
		InvocationContext invocation = InvocationContext.builder()
			.invocationId(UUID.randomUUID())
			.interfaceName(JsonExtractorOutputGuardrail.class.getName())
			.methodName(method)
			.methodArguments(List.of(text))
			.timestampNow()
			.build();
		return OutputGuardrailRequest.builder()
			.responseFromLLM(ChatResponse.builder().aiMessage(AiMessage.from(reply)).build())
			.chatRequest(request)
			.chatExecutor(ChatExecutor.builder(NO_MODEL).chatRequest(request).invocationContext(invocation).build())
			.requestParams(Caller.parametersOf(invocation).build())
			.build();
	}

}
