package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.spring.AiService;
import dev.langchain4j.service.spring.AiServicesAutoConfig;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.support.Corpus;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Starter;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurations;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Real replies, through the real OpenAI client, to an {@code @AiService}.
 */
class CorpusOverHttpTests {

	private static final Map<String, BiFunction<Shapes, String, Object>> METHODS = Map.of("person", Shapes::person,
			"reasoning_answer", Shapes::answer, "sentiment", Shapes::sentiment, "zebra_solution", Shapes::zebra,
			"user_list", Shapes::users, "function_args", Shapes::call);

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void usableRepliesGiveTheirValueInOneCall(boolean repair) throws IOException {
		Corpus.shared("replies");
		try (StubServer server = new StubServer(Provider.OPENAI)) {
			Starter.runner()
				.withConfiguration(AutoConfigurations.of(AiServicesAutoConfig.class))
				.withInitializer((context) -> ((BeanDefinitionRegistry) context).registerBeanDefinition("shapes",
						new RootBeanDefinition(Shapes.class)))
				.withBean(ChatModel.class,
						() -> OpenAiChatModel.builder()
							.baseUrl(server.url())
							.apiKey("key")
							.modelName("m")
							.maxRetries(0)
							.build())
				.withPropertyValues("guardrail.defaults.max-attempts=1", "guardrail.defaults.repair=" + repair)
				.run((context) -> {
					Shapes service = context.getBean(Shapes.class);
					Corpus.Score score = Corpus.score(repair, (sample) -> ask(service, server, sample));
					assertThat(score.rate()).isGreaterThanOrEqualTo(0.93);
					assertThat(score.off()).isEmpty();
					assertThat(score.missed()).isEqualTo(missedWithoutAService(repair));
				});
		}
	}

	private static List<String> missedWithoutAService(boolean repair) throws IOException {
		Map<String, JsonExtractorOutputGuardrail<?>> guardrails = new HashMap<>();
		Corpus.SHAPES.forEach((name, type) -> guardrails.put(name,
				JsonExtractorOutputGuardrail.builder(type).repair(repair).build()));
		return Corpus.score(repair, (sample) -> Replies.read(guardrails.get(sample.shape()), sample.reply())).missed();
	}

	private static Object ask(Shapes service, StubServer server, Corpus.Sample sample) {
		server.replying(sample.reply());
		try {
			return METHODS.get(sample.shape()).apply(service, "q");
		}
		catch (OutputGuardrailException ex) {
			assertThat(Starter.invalidReply(ex).problems()).isNotEmpty();
			return null;
		}
		finally {
			assertThat(server.requests()).hasSize(1);
		}
	}

	@AiService
	@JsonGuardrail
	interface Shapes {

		Corpus.Person person(String text);

		Corpus.ReasonedAnswer answer(String text);

		Corpus.Sentiment sentiment(String text);

		Corpus.ZebraSolution zebra(String text);

		List<Corpus.User> users(String text);

		/**
		 * This package is {@code @NullMarked}, and models write null for unused
		 * arguments.
		 */
		Map<String, @Nullable Object> call(String text);

	}

}
