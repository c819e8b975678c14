package io.github.jsonguardrail.internal.aiservice;

import java.lang.reflect.Type;
import java.util.Optional;

import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.output.ServiceOutputParser;

/**
 * Keeps LangChain4j from describing or parsing a guarded type, both of which it does
 * differently from the guardrail.
 */
final class CheckedOutputParser extends ServiceOutputParser {

	private final InvocationTracker calls;

	CheckedOutputParser(InvocationTracker calls) {
		this.calls = calls;
	}

	@Override
	public Object parse(ChatResponse response, Type returnType) {
		return (response instanceof CheckedResponse checked) ? checked.value : super.parse(response, returnType);
	}

	@Override
	public Optional<JsonSchema> jsonSchema(Type returnType) {
		return this.calls.methods().isCheckedType(returnType) ? Optional.empty() : super.jsonSchema(returnType);
	}

	@Override
	public String outputFormatInstructions(Type returnType) {
		return this.calls.methods().isCheckedType(returnType) ? "" : super.outputFormatInstructions(returnType);
	}

	/**
	 * Carries the checked value over the last step, from the output guardrails to the
	 * parser.
	 */
	static final class CheckedResponse extends ChatResponse {

		private final Object value;

		CheckedResponse(ChatResponse response, Object value) {
			super(response.toBuilder());
			this.value = value;
		}

	}

}
