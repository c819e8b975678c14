package io.github.jsonguardrail.evaluation;

import java.util.List;
import java.util.Objects;
import java.util.Optional;

import io.github.jsonguardrail.evaluation.Answers.Classification;
import io.github.jsonguardrail.evaluation.Answers.Contact;
import io.github.jsonguardrail.evaluation.Answers.Lookup;
import io.github.jsonguardrail.evaluation.Answers.Person;
import io.github.jsonguardrail.evaluation.Answers.SchemaBooking;
import io.github.jsonguardrail.evaluation.Answers.Score;
import io.github.jsonguardrail.evaluation.Answers.Scores;
import io.github.jsonguardrail.evaluation.Answers.Topic;
import io.github.jsonguardrail.evaluation.SchemaContender.Delivery;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.StructuredOutputValidationAdvisor;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;

/**
 * Spring AI's chat client, with its validation advisor.
 */
final class SpringAiContender implements Contender {

	private final Setup setup;

	private final ChatClient client;

	SpringAiContender(Setup setup) {
		OpenAiChatOptions options = OpenAiChatOptions.builder()
			.baseUrl(setup.url())
			.apiKey("unused")
			.timeout(Setup.TIMEOUT)
			.maxRetries(0)
			.build();
		this.setup = setup;
		this.client = ChatClient.create(OpenAiChatModel.builder().options(options).build());
	}

	@Override
	public Person flat(String prompt) {
		return ask(prompt, Person.class);
	}

	@Override
	public SchemaBooking nested(String prompt) {
		return ask(prompt, SchemaBooking.class);
	}

	@Override
	public List<Score> list(String prompt) {
		return ask(prompt, Scores.class).scores();
	}

	@Override
	public Topic constant(String prompt) {
		return ask(prompt, Classification.class).topic();
	}

	@Override
	public Optional<Contact> optional(String prompt) {
		return Optional.ofNullable(ask(prompt, Lookup.class).contact());
	}

	SchemaContender forSchema(String schema) {
		BeanOutputConverter<Object> converter = new BeanOutputConverter<>(Object.class) {

			@Override
			protected String generateSchema() {
				// Spring AI indents a schema that it generates in the same way.
				return JsonMapper.shared().readTree(schema).toPrettyString();
			}

		};
		return (prompt, text) -> Delivery.unmarked(ask(prompt, converter));
	}

	private <T> T ask(String prompt, Class<T> type) {
		return ask(prompt, new BeanOutputConverter<>(type));
	}

	private <T> T ask(String prompt, BeanOutputConverter<T> converter) {
		// The validateSchema() switch adds this advisor, but with a fixed number of
		// attempts.
		StructuredOutputValidationAdvisor validation = StructuredOutputValidationAdvisor.builder()
			.outputJsonSchema(converter.getJsonSchema())
			.maxRepeatAttempts(this.setup.attempts() - 1)
			.build();
		return Objects
			.requireNonNull(this.client.prompt().user(prompt).advisors(validation).call().entity(converter, (spec) -> {
				if (this.setup.schema()) {
					spec.useProviderStructuredOutput();
				}
			}));
	}

}
