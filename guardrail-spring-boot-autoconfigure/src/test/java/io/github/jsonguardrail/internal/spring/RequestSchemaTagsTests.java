package io.github.jsonguardrail.internal.spring;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class RequestSchemaTagsTests {

	@Test
	void propertyNamesOfARequestsSchemaAreNoTags() {
		MeterRegistry meters = new SimpleMeterRegistry();
		Starter.runner()
			.withPropertyValues("guardrail.outputs.form.type=com.fasterxml.jackson.databind.JsonNode")
			.withBean(MeterRegistry.class, () -> meters)
			.run((context) -> {
				JsonExtractorOutputGuardrail<?> guardrail = context.getBean(JsonExtractorOutputGuardrail.class);
				for (int i = 0; i < 5; i++) {
					String name = "field" + i;
					guardrail.chat(new ScriptedModel("{\"" + name + "\":[]}", "{\"" + name + "\":1}"), asking(name));
				}
			});
		assertThat(meters.get("guardrail.property.problems").counters()).singleElement().satisfies((counter) -> {
			assertThat(counter.getId().getTag("path")).isEqualTo("$.*");
			assertThat(counter.count()).isEqualTo(5);
		});
	}

	private static ChatRequest asking(String property) {
		JsonObjectSchema form = JsonObjectSchema.builder().addIntegerProperty(property).required(property).build();
		return ChatRequest.builder()
			.messages(UserMessage.from("q"))
			.responseFormat(ResponseFormat.builder()
				.type(ResponseFormatType.JSON)
				.jsonSchema(JsonSchema.builder().name("form").rootElement(form).build())
				.build())
			.build();
	}

}
