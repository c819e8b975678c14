package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * The retry settings as each real client sends them.
 */
class RetryParameterTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static final City OSLO = new City("Oslo");

	private static final ChatRequest REQUEST = ChatRequest.builder().messages(UserMessage.from("q")).build();

	static StubServer.Edited cut() {
		return new StubServer.Edited("{\"na",
				(body) -> body.replace("\"stop\"", "\"length\"")
					.replace("end_turn", "max_tokens")
					.replace("STOP", "MAX_TOKENS"));
	}

	@ParameterizedTest
	@CsvSource({ "OPENAI,m,max_tokens", "OPENAI,gpt-5.1,max_completion_tokens", "ANTHROPIC,m,max_tokens",
			"OLLAMA,m,num_predict", "GEMINI,m,maxOutputTokens" })
	void temperatureAndLimitReachTheProvider(Provider provider, String name, String limit) throws IOException {
		JsonExtractorOutputGuardrail<City> guardrail = JsonExtractorOutputGuardrail.builder(City.class)
			.retryTemperature(0.75)
			.retryMaxOutputTokens(9000)
			.build();
		try (StubServer server = new StubServer(provider).replying(cut(), GOOD, cut(), GOOD)) {
			assertThat(guardrail.chat(provider.blocking(server.url(), name, Set.of()), REQUEST)).isEqualTo(OSLO);
			assertThat(Streams.outcome(guardrail.stream(provider.streaming(server.url(), name), REQUEST)))
				.isEqualTo(OSLO);
			assertThat(server.requests()).map((request) -> request.findPath("temperature").asDouble() == 0.75)
				.containsExactly(false, true, false, true);
			assertThat(server.requests()).map((request) -> request.findPath(limit).asInt() == 9000)
				.containsExactly(false, true, false, true);
		}
	}

	@Test
	void openAiGetsOnlyTheLimitThatItWasBuiltWith() throws IOException {
		try (StubServer server = new StubServer(Provider.OPENAI).replying(cut(), cut())) {
			ChatModel model = OpenAiChatModel.builder()
				.baseUrl(server.url())
				.apiKey("key")
				.modelName("m")
				.maxCompletionTokens(50)
				.seed(7)
				.build();
			assertThatThrownBy(() -> JsonExtractorOutputGuardrail.builder(City.class)
				.retryMaxOutputTokens(900)
				.build()
				.chat(model, "q")).hasMessageContaining("maxOutputTokens = 900");
			assertThat(server.requests())
				.allMatch((request) -> !request.has("max_tokens") && request.get("seed").asInt() == 7)
				.map((request) -> request.get("max_completion_tokens").asInt())
				.containsExactly(50, 900);
		}
	}

	static Stream<Arguments> pairs() {
		return Stream.of(Provider.values())
			.flatMap((first) -> Stream.of(Provider.values()).map((last) -> Arguments.of(first, last)));
	}

	@ParameterizedTest
	@MethodSource("pairs")
	void usageSumsOverTwoProviders(Provider first, Provider last) throws IOException {
		try (StubServer one = new StubServer(first).replying("No.", "No.");
				StubServer two = new StubServer(last).replying(GOOD)) {
			Starter.runner()
				.withPropertyValues(Starter.CITY, "guardrail.defaults.retry.model=big")
				.withBean("big", ChatModel.class, () -> last.blocking(two.url(), "large", Set.of()))
				.withBean(Finder.class,
						() -> AiServices.builder(Finder.class)
							.chatModel(first.blocking(one.url(), "small", Set.of()))
							.chatRequestTransformer((request) -> request.toBuilder().modelName("small").build())
							.build())
				.run((context) -> {
					Result<City> result = context.getBean(Finder.class).city("q");
					assertThat(result.content()).isEqualTo(OSLO);
					assertThat(result.tokenUsage().totalTokenCount()).isEqualTo(45);
					assertThat(result.finalResponse().tokenUsage().totalTokenCount()).isEqualTo(45);
					assertThat(two.requests()).singleElement().asString().doesNotContain("small");
				});
		}
	}

	interface Finder {

		Result<City> city(String text);

	}

}
