package io.github.jsonguardrail.internal.guard.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.AbsentLibrary;
import io.github.jsonguardrail.support.ScriptedModel;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

/**
 * A program that uses no schema does not need the validator library.
 */
class AbsentValidatorTests {

	@Test
	void onlyASchemaNeedsTheLibrary() {
		AbsentLibrary.<Runnable>instantiate(Program.class, "dev.harrel").run();
	}

	public static class Program implements Runnable {

		@Override
		public void run() {
			JsonSchema schema = JsonSchema.builder().name("own").rootElement(JsonRawSchema.from("{}")).build();
			ChatRequest request = ChatRequest.builder()
				.messages(UserMessage.from("Read it."))
				.responseFormat(ResponseFormat.builder().type(ResponseFormatType.JSON).jsonSchema(schema).build())
				.build();
			JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class)
				.build();
			assertThat(guardrail.chat(new ScriptedModel("[1]"), "Read it.")).hasToString("[1]");
			assertThatIllegalStateException().isThrownBy(() -> guardrail.chat(new ScriptedModel("[1]"), request))
				.withMessageContaining("dev.harrel:json-schema");
			assertThatIllegalStateException().isThrownBy(() -> Guardrails.of("{}"))
				.withMessageContaining("dev.harrel:json-schema");
		}

	}

}
