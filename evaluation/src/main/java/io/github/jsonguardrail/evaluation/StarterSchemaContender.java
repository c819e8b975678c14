package io.github.jsonguardrail.evaluation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Source;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * An AI service that the starter guards with a user's own JSON Schema.
 */
final class StarterSchemaContender implements SchemaContender {

	private final Reader reader;

	private final boolean checked;

	StarterSchemaContender(Setup setup, String schema, String... properties) throws IOException {
		this.reader = setup.start(Application.class, settings(setup, schema), properties).getBean(Reader.class);
		this.checked = setup.checked();
	}

	/** Returns the properties that declare the output {@code answer} by its schema. */
	static Map<String, Object> settings(Setup setup, String schema) throws IOException {
		Path file = Files.writeString(setup.folder().resolve("schema.json"), schema);
		return Map.of("guardrail.defaults.max-attempts", setup.attempts(), "guardrail.outputs.answer.schema",
				file.toUri().toString());
	}

	@Override
	public Delivery answer(String prompt, String text) {
		if (!this.checked) {
			return Delivery.unmarked(this.reader.read(prompt));
		}
		return Delivery.of(this.reader.check(prompt, text));
	}

	interface Reader {

		@UserMessage("{{prompt}}")
		JsonNode read(@V("prompt") String prompt);

		@UserMessage("{{prompt}}")
		Checked<JsonNode> check(@V("prompt") String prompt, @V("text") @Source String text);

	}

	@Configuration(proxyBeanMethods = false)
	@EnableAutoConfiguration
	static class Application {

		@Bean
		Reader reader(ChatModel model) {
			return AiServices.create(Reader.class, model);
		}

	}

}
