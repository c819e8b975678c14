package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.Circle;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Figure;
import io.github.jsonguardrail.support.Types.Level;
import io.github.jsonguardrail.support.Types.Tree;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * What the real clients put on the wire.
 */
class ProviderTests {

	private static final String GOOD = "{\"name\":\"Tromsø\"}";

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher();

	private static Atlas connect(Provider provider, StubServer server, Capability... capabilities) {
		return ATTACHER
			.attach(provider.connect(AiServices.builder(Atlas.class), server.url(), Set.of(capabilities)).build());
	}

	/**
	 * All four APIs want turns that alternate, end with the user, and each have text.
	 */
	private static void assertEachRepromptIsAllowed(Provider provider, StubServer server) {
		String question = provider.texts(server.requests().get(0)).get(0);
		assertThat(server.requests().subList(1, server.requests().size())).isNotEmpty().allSatisfy((request) -> {
			assertThat(provider.roles(request)).containsExactly("user", provider.assistantRole, "user");
			assertThat(provider.texts(request)).startsWith(question).noneMatch(String::isBlank);
		});
	}

	@ParameterizedTest
	@EnumSource
	void repromptHoldsTheRequestTheLatestReplyAndTheProblems(Provider provider) throws IOException {
		try (StubServer server = new StubServer(provider).replying("", "{\"name\":[]}", GOOD)) {
			Result<City> result = connect(provider, server).city("Where?");
			assertThat(result.content()).isEqualTo(new City("Tromsø"));
			assertThat(result.tokenUsage().totalTokenCount()).isEqualTo(45);
			assertEachRepromptIsAllowed(provider, server);
			assertThat(provider.texts(server.requests().get(2))).satisfiesExactly(
					(request) -> assertThat(request).startsWith("Where?").contains("\"name\": <string>"),
					(reply) -> assertThat(reply).isEqualTo("{\"name\":[]}"),
					(reprompt) -> assertThat(reprompt).contains("$.name: expected a string, got an array"));
		}
	}

	@ParameterizedTest
	@EnumSource
	void schemaGoesWithEachRequestAndItsEnvelopeIsTakenOff(Provider provider) throws IOException {
		try (StubServer server = new StubServer(provider).replying(" \n", "{\"values\":[" + GOOD + "]}")) {
			assertThat(connect(provider, server, Capability.RESPONSE_FORMAT_JSON_SCHEMA).cities("Where?"))
				.containsExactly(new City("Tromsø"));
			assertEachRepromptIsAllowed(provider, server);
			assertThat(server.requests()).allSatisfy((request) -> assertThat(
					provider.schema(request).at("/properties/values/items/properties/name/type").asText())
				.as(request.toString())
				.isEqualToIgnoringCase("string"));
		}
	}

	@ParameterizedTest
	@EnumSource
	void clientConvertsTheSchemaOfPolymorphicRecursiveAndNullableTypes(Provider provider) throws IOException {
		try (StubServer server = new StubServer(provider).replying("{\"value\":{\"kind\":\"circle\",\"radius\":1}}",
				"{\"label\":\"a\",\"children\":[]}", "{\"name\":\"a\",\"level\":null,\"figure\":null,\"day\":null}")) {
			Atlas atlas = connect(provider, server, Capability.RESPONSE_FORMAT_JSON_SCHEMA);
			assertThat(atlas.figure("q")).isEqualTo(new Circle(1));
			assertThat(atlas.tree("q")).isEqualTo(new Tree("a", List.of()));
			assertThat(atlas.sparse("q")).isEqualTo(new Sparse("a", null, null, Optional.empty()));
			if (provider == Provider.OPENAI) {
				server.requests().forEach(ProviderTests::assertStrictModeAllows);
			}
		}
	}

	/**
	 * OpenAI's strict mode wants an object at the root, and every object closed with all
	 * its properties required.
	 */
	private static void assertStrictModeAllows(JsonNode request) {
		JsonNode format = request.at("/response_format/json_schema");
		JsonNode schema = format.get("schema");
		assertThat(format.get("strict").asBoolean()).isTrue();
		assertThat(format.get("name").asText()).matches("[a-zA-Z0-9_-]{1,64}");
		assertThat(schema.get("type").asText()).isEqualTo("object");
		assertThat(schema.findValuesAsText("$ref"))
			.allMatch((reference) -> schema.at(reference.substring(1)).isObject());
		assertClosed(schema);
	}

	private static void assertClosed(JsonNode node) {
		if (node.has("properties")) {
			assertThat(node.path("additionalProperties").asBoolean(true)).as(node.toString()).isFalse();
			assertThat(node.path("required").valueStream().map(JsonNode::asText)).containsExactlyInAnyOrderElementsOf(
					node.get("properties").propertyStream().map(Map.Entry::getKey).toList());
		}
		node.forEach(ProviderTests::assertClosed);
	}

	@ParameterizedTest
	@EnumSource
	void streamGivesTheAcceptedTextOnly(Provider provider) throws IOException {
		try (StubServer server = new StubServer(provider).replying("", "No idea.", "Sure: " + GOOD)) {
			assertThat(Streams.outcome(connect(provider, server).tokens("Where?"))).isEqualTo(GOOD);
			assertEachRepromptIsAllowed(provider, server);
		}
	}

	@ParameterizedTest
	@EnumSource
	void overlongStreamIsCancelledAndReprompted(Provider provider) throws IOException {
		try (StubServer server = new StubServer(provider).replying("On and on. ".repeat(50), GOOD)) {
			TypedStream<City> stream = JsonExtractorOutputGuardrail.builder(City.class)
				.maxLength(100)
				.build()
				.stream(provider.streaming(server.url(), "m"),
						ChatRequest.builder().messages(UserMessage.from("q")).build());
			assertThat(Streams.outcome(stream)).isEqualTo(new City("Tromsø"));
			assertThat(provider.texts(server.requests().get(1)).get(2)).contains("longer than 100 characters");
		}
	}

	@ParameterizedTest
	@EnumSource
	void providersErrorDuringARepromptEndsTheCall(Provider provider) throws IOException {
		try (StubServer server = new StubServer(provider).replying("No.", 429, "No.", 429)) {
			Atlas atlas = connect(provider, server);
			assertThatExceptionOfType(RateLimitException.class).isThrownBy(() -> atlas.city("q"));
			assertThatExceptionOfType(RateLimitException.class).isThrownBy(() -> Streams.outcome(atlas.tokens("q")));
			assertThat(server.requests()).hasSize(4);
		}
	}

	/**
	 * The other two clients have no asynchronous or reactive calls.
	 */
	@ParameterizedTest
	@EnumSource(names = { "OPENAI", "ANTHROPIC" })
	void asyncAndPublishedCallsAreReprompted(Provider provider) throws IOException {
		try (StubServer server = new StubServer(provider)) {
			Atlas atlas = connect(provider, server);
			server.replying("", GOOD);
			assertThat(Streams.outcome(atlas.later("q"))).isEqualTo(new City("Tromsø"));
			assertEachRepromptIsAllowed(provider, server);
			server.replying("", "No.", GOOD);
			assertThat(Streams.outcome(atlas.publisher("q"))).isEqualTo(GOOD);
			assertEachRepromptIsAllowed(provider, server);
		}
	}

	record Sparse(String name, @Nullable Level level, @Nullable Figure figure, Optional<LocalDate> day) {
	}

	@JsonGuardrail
	interface Atlas {

		Result<City> city(String text);

		CompletableFuture<City> later(String text);

		List<City> cities(String text);

		Figure figure(String text);

		Tree tree(String text);

		Sparse sparse(String text);

		@JsonGuardrail(type = City.class)
		TokenStream tokens(String text);

		@JsonGuardrail(type = City.class)
		Flow.Publisher<String> publisher(String text);

	}

}
