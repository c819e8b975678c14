package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.LogProb;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import dev.langchain4j.service.AiServices;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Tokens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

/** Token probabilities through the real clients. */
class ConfidenceOverHttpTests {

	private static final ObjectMapper JSON = new ObjectMapper();

	private static final String OSLO = Replies.json("{`name`:`Oslo`,`people`:7}");

	private static final String OSLO_TOKENS = "{`name`:~0.1¦`Oslo`~0.9¦,`people`:¦7~0.5¦}";

	private static final JsonExtractorOutputGuardrail<City> GUARDRAIL = JsonExtractorOutputGuardrail.builder(City.class)
		.reviewMinConfidence(0.6)
		.build();

	private static StubServer server;

	private static Cities cities;

	@BeforeAll
	static void start() throws IOException {
		server = new StubServer(Provider.OPENAI);
		cities = Starter.guard(Provider.OPENAI.connect(AiServices.builder(Cities.class), server.url(), Set.of()),
				"guardrail.defaults.review.min-confidence=0.6");
	}

	@BeforeEach
	void objectToNothing() {
		server.objecting((request) -> null);
	}

	@AfterAll
	static void stop() {
		server.close();
	}

	@ParameterizedTest
	@EnumSource
	void requestAsksForTheChosenTokensAlone(Way way) {
		server.replying(reply(OSLO, Tokens.of(OSLO_TOKENS)));
		Checked<?> city = way.ask();
		assertOslo(city);
		assertThat(city.doubts()).containsExactly(new Problem("$.people", Problem.Kind.LOW_CONFIDENCE,
				"the model was 50% sure of this value, and 45% sure of the whole answer, where 60% is required"));
		assertThat(server.requests()).singleElement().satisfies((request) -> {
			assertThat(request.path("logprobs").asBoolean()).isTrue();
			assertThat(request.has("top_logprobs")).isFalse();
		});
	}

	@ParameterizedTest
	@EnumSource
	void characterMayBeSplitBetweenTokens(Way way) {
		List<LogProb> tokens = new ArrayList<>(Tokens.of("{`name`:"));
		for (byte unit : "\"東🗼\"".getBytes(StandardCharsets.UTF_8)) {
			tokens.add(Tokens.token(new byte[] { unit }, 0.9));
		}
		tokens.addAll(Tokens.of(",`people`:~0.1¦7~0.5¦}~0.1"));
		server.replying(reply(Replies.json("{`name`:`東🗼`,`people`:7}"), tokens));
		Map<String, Double> confidence = way.ask().confidence();
		assertThat(confidence.get("$.name")).isCloseTo(Math.pow(0.9, 9), within(1e-9));
		assertThat(confidence.get("$.people")).isCloseTo(0.5, within(1e-9));
	}

	@ParameterizedTest
	@EnumSource
	void reasoningWithADraftOfTheAnswerIsPassedOver(Way way) {
		List<LogProb> tokens = Tokens.of("<think>¦" + OSLO + "~0.01¦</think>¦\n\n¦" + OSLO_TOKENS + "¦<|im_end|>~0.2");
		server.replying(reply(OSLO, tokens), reply("<think>" + OSLO + "</think>\n\n" + OSLO, tokens));
		assertOslo(way.ask());
		assertOslo(way.ask());
	}

	@ParameterizedTest
	@EnumSource
	void serverThatSendsNoProbabilitiesGivesADoubt(Way way) {
		server.replying(OSLO);
		assertUnknown(way.ask());
		assertThat(server.requests()).hasSize(1);
	}

	@ParameterizedTest
	@EnumSource
	void serverThatRefusesTheParameterIsAskedAgainWithoutIt(Way way) {
		server.replying("No.", OSLO)
			.objecting((request) -> request.has("logprobs")
					? "Unsupported parameter: 'logprobs' is not supported with this model." : null);
		assertUnknown(way.ask());
		assertThat(server.requests()).extracting((request) -> request.has("logprobs"))
			.containsExactly(true, false, false);
	}

	@Test
	void ownParametersAreKept() {
		server.replying(reply(OSLO, Tokens.of(OSLO_TOKENS)));
		assertOslo(GUARDRAIL.check(Provider.OPENAI.blocking(server.url(), "m", Set.of()),
				ChatRequest.builder()
					.messages(UserMessage.from("Oslo?"))
					.parameters(OpenAiChatRequestParameters.builder()
						.temperature(0.3)
						.seed(5)
						.topLogprobs(2)
						.customParameters(Map.of("min_p", 0.1))
						.build())
					.build()));
		JsonNode sent = server.requests().get(0);
		assertThat(List.of("model", "temperature", "seed", "top_logprobs", "min_p", "logprobs"))
			.map((name) -> sent.path(name).asText())
			.containsExactly("m", "0.3", "5", "2", "0.1", "true");
	}

	@Test
	void wrapperNeedNotSayWhatItWraps() {
		server.replying(reply(OSLO, Tokens.of(OSLO_TOKENS)));
		assertOslo(GUARDRAIL.check(wrap(Provider.OPENAI.blocking(server.url(), "m", Set.of())), "Oslo?"));
		assertThat(server.requests().get(0).path("logprobs").asBoolean()).isTrue();
	}

	@ParameterizedTest
	@EnumSource(names = "OPENAI", mode = EnumSource.Mode.EXCLUDE)
	void otherClientsSendWhatTheyWouldWithoutTheSetting(Provider provider) throws IOException {
		try (StubServer other = new StubServer(provider).replying(OSLO, OSLO, OSLO)) {
			ChatModel model = provider.blocking(other.url(), "m", Set.of());
			JsonExtractorOutputGuardrail.builder(City.class).build().check(model, "Oslo?");
			assertUnknown(GUARDRAIL.check(model, "Oslo?"));
			assertUnknown(GUARDRAIL.check(wrap(model), "Oslo?"));
			assertThat(other.requests()).hasSize(3).containsOnly(other.requests().get(0));
		}
	}

	private static ChatModel wrap(ChatModel model) {
		return new ChatModel() {
			@Override
			public ChatResponse doChat(ChatRequest request) {
				return model.chat(request);
			}
		};
	}

	private static void assertOslo(Checked<?> city) {
		assertThat(city.confidence()).containsOnlyKeys("$", "$.name", "$.people");
		assertThat(city.confidence().get("$.name")).isCloseTo(0.9, within(1e-9));
		assertThat(city.confidence().get("$")).isCloseTo(0.45, within(1e-9));
	}

	private static void assertUnknown(Checked<?> city) {
		assertThat(city.value()).isEqualTo(new City("Oslo", 7));
		assertThat(city.confidence()).isEmpty();
		assertThat(city.doubts()).extracting(Problem::path, Problem::kind)
			.containsExactly(tuple("$", Problem.Kind.LOW_CONFIDENCE));
	}

	/** A stream has each token in an event of its own. */
	private static StubServer.Edited reply(String text, List<LogProb> tokens) {
		return new StubServer.Edited(
				text, (
						body) -> body.startsWith("data:")
								? tokens.stream()
									.map((token) -> "data: {\"choices\":[{\"delta\":{}," + logprobs(List.of(token))
											+ "}]}\n\n")
									.collect(Collectors.joining("", "", body))
								: body.replace("\"finish_reason\"", logprobs(tokens) + ",\"finish_reason\""));
	}

	private static String logprobs(List<LogProb> tokens) {
		return "\"logprobs\":" + JSON.valueToTree(Map.of("content",
				tokens.stream()
					.map((token) -> Map.of("token", token.token(), "logprob", token.logprob(), "bytes", token.bytes()))
					.toList()));
	}

	enum Way {

		BLOCKING((service) -> service.find("Oslo?")),

		ASYNC((service) -> service.findLater("Oslo?")),

		STREAMED((service) -> service.stream("Oslo?"));

		@SuppressWarnings("ImmutableEnumChecker")
		private final Function<Cities, Object> call;

		Way(Function<Cities, Object> call) {
			this.call = call;
		}

		Checked<?> ask() {
			return (Checked<?>) Streams.outcome(this.call.apply(cities));
		}

	}

	record City(String name, int people) {
	}

	@JsonGuardrail
	interface Cities {

		Checked<City> find(String text);

		CompletableFuture<Checked<City>> findLater(String text);

		TypedStream<Checked<City>> stream(String text);

	}

}
