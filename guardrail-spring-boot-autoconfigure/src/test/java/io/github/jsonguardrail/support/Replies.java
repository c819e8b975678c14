package io.github.jsonguardrail.support;

import java.lang.reflect.Type;
import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Reads replies through the guardrail's public API.
 */
public final class Replies {

	private Replies() {
	}

	public static JsonExtractorOutputGuardrail<Object> guardrail(Type type, String... options) {
		List<String> on = List.of(options);
		return JsonExtractorOutputGuardrail.builder(type)
			.strict(on.contains("strict"))
			.repair(on.contains("repair"))
			.build();
	}

	/**
	 * Returns the value, or null where the reply is rejected.
	 */
	public static Object read(JsonExtractorOutputGuardrail<?> guardrail, String reply) {
		return guardrail.validate(AiMessage.from(reply)).successfulResult();
	}

	public static Object read(Type type, String reply, String... options) {
		return read(guardrail(type, options), reply);
	}

	public static List<Problem> problems(JsonExtractorOutputGuardrail<?> guardrail, String reply) {
		OutputGuardrailResult result = guardrail.validate(AiMessage.from(reply));
		assertThat(result.isSuccess()).as("accepted").isFalse();
		return ((InvalidReplyException) result.getFirstFailureException()).problems();
	}

	public static List<Problem> problems(Type type, String reply, String... options) {
		return problems(guardrail(type, options), reply);
	}

	/**
	 * Returns the value of a reply that is written with backticks, or the kind of its
	 * first problem.
	 */
	public static Object outcome(Type type, String reply, String... options) {
		JsonExtractorOutputGuardrail<Object> guardrail = guardrail(type, options);
		Object value = read(guardrail, json(reply));
		return (value != null) ? value : problems(guardrail, json(reply)).get(0).kind();
	}

	/**
	 * Returns the outcome by default, with {@code strict} and with {@code repair}.
	 */
	public static List<Object> outcomes(Type type, String reply) {
		return List.of(outcome(type, reply), outcome(type, reply, "strict"), outcome(type, reply, "repair"));
	}

	/**
	 * Turns the backticks that keep test inputs readable into double quotes. Fences stay.
	 */
	public static String json(String text) {
		return text.replaceAll("(?<!`)`(?!`)", "\"");
	}

}
