package io.github.jsonguardrail.evaluation;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.evaluation.Answers.Booking;
import io.github.jsonguardrail.evaluation.Answers.Contact;
import io.github.jsonguardrail.evaluation.Answers.Person;
import io.github.jsonguardrail.evaluation.Answers.Score;
import io.github.jsonguardrail.evaluation.Answers.Topic;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * An AI service that the starter guards. Its outputs are declared in
 * {@code application.properties}.
 */
final class StarterContender implements Contender {

	private final Extractor service;

	StarterContender(Setup setup, String... properties) {
		this.service = setup
			.start(Application.class, Map.of("guardrail.defaults.max-attempts", setup.attempts()), properties)
			.getBean(Extractor.class);
	}

	@Override
	public Person flat(String prompt) {
		return this.service.person(prompt);
	}

	@Override
	public Booking nested(String prompt) {
		return this.service.booking(prompt);
	}

	@Override
	public List<Score> list(String prompt) {
		return this.service.scores(prompt);
	}

	@Override
	public Topic constant(String prompt) {
		return this.service.topic(prompt);
	}

	@Override
	public Optional<Contact> optional(String prompt) {
		return this.service.contact(prompt);
	}

	interface Extractor {

		Person person(String prompt);

		Booking booking(String prompt);

		List<Score> scores(String prompt);

		Topic topic(String prompt);

		Optional<Contact> contact(String prompt);

	}

	@Configuration(proxyBeanMethods = false)
	@EnableAutoConfiguration
	static class Application {

		@Bean
		Extractor extractor(ChatModel model) {
			return AiServices.create(Extractor.class, model);
		}

	}

}
