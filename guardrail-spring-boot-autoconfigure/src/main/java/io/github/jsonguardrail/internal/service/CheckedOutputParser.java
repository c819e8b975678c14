package io.github.jsonguardrail.internal.service;

import java.lang.reflect.Type;
import java.util.Optional;
import java.util.Set;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.output.ServiceOutputParser;
import io.github.jsonguardrail.internal.call.Requests;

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
		return (response instanceof CheckedResponse checked) ? checked.value() : super.parse(response, returnType);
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
	 * Describes a guarded type as LangChain4j would have, for a method that returns it
	 * and is not guarded. The methods above are told only the type, and cannot make that
	 * exception.
	 */
	static ChatRequest withOwnFormat(ChatRequest request, Type returnType, Set<Capability> capabilities) {
		ServiceOutputParser own = new ServiceOutputParser();
		Type type = ReturnKind.content(returnType);
		Optional<JsonSchema> schema = capabilities.contains(Capability.RESPONSE_FORMAT_JSON_SCHEMA)
				? own.jsonSchema(type) : Optional.empty();
		if (schema.isEmpty()) {
			return Requests.withInstruction(request, own.outputFormatInstructions(type));
		}
		return (request.responseFormat() != null) ? request : Requests.withSchema(request, schema.get());
	}

	/**
	 * Carries the checked value from the output guardrails to the parser. LangChain4j
	 * gives the parser only a response and a type, and not the call.
	 */
	static final class CheckedResponse extends ChatResponse {

		private final Object value;

		CheckedResponse(ChatResponse response, Object value) {
			super(response.toBuilder());
			this.value = value;
		}

		Object value() {
			return this.value;
		}

	}

}
