package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.shape.SchemaComplexity;
import io.github.jsonguardrail.internal.shape.SchemaSize;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * OpenAI's client against a server that refuses a strict schema past OpenAI's limits.
 */
class OpenAiSchemaLimitTests {

	private final List<JsonNode> requests = new CopyOnWriteArrayList<>();

	private HttpServer server;

	@BeforeEach
	void start() throws IOException {
		this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		this.server.createContext("/", this::answer);
		this.server.start();
	}

	@AfterEach
	void stop() {
		this.server.stop(0);
	}

	@ParameterizedTest
	@ValueSource(strings = { "gpt-4o", "ft:gpt-4o-2024-08-06:acme::9x", "invoices-westeurope" })
	void schemaOfTenLevelsIsSentAndOneOfElevenIsNot(String name) {
		assertThat(sent(name, new TypeReference<Top<Three<Three<Three<String>>>>>() {
		})).isEqualTo("schema");
		assertThat(sent(name, new TypeReference<Top<Three<Three<Three<One<String>>>>>>() {
		})).isEqualTo("outline");
		assertThat(sent(name, new TypeReference<Top<Three<Three<Three<List<String>>>>>>() {
		})).isEqualTo("outline");
	}

	@Test
	void enumValuesAreCountedEachTimeThatTheyAreWritten() {
		assertThat(sent("gpt-4o", new TypeReference<Top<Ten<Ten<Digit>>>>() {
		})).isEqualTo("schema");
		assertThat(sent("gpt-4o", new TypeReference<Top<Two<Ten<Ten<Digit>>, Digit>>>() {
		})).isEqualTo("outline");
	}

	@Test
	void propertiesAreCountedOverAllObjects() {
		assertThat(sent("gpt-4o", new TypeReference<Top<Four<Ten<Ten<Ten<String>>>>>>() {
		})).isEqualTo("schema");
		assertThat(sent("gpt-4o", new TypeReference<Top<Ten<Ten<Ten<Four<String>>>>>>() {
		})).isEqualTo("outline");
	}

	@ParameterizedTest
	@CsvSource(textBlock = """
			AZURE_OPEN_AI,     10, 5000, 1000, 120000, 15000, FULL
			AZURE_OPEN_AI,     11,    0,    0,      0,     0, NONE
			AZURE_OPEN_AI,      0, 5001,    0,      0,     0, NONE
			AZURE_OPEN_AI,      0,    0, 1001,      0,     0, NONE
			AZURE_OPEN_AI,      0,    0,    0, 120001,     0, NONE
			AZURE_OPEN_AI,      0,    0,    0,      0, 15001, NONE
			MICROSOFT_FOUNDRY, 11,    0,    0,      0,     0, NONE
			OLLAMA,            11,    0,    0,      0,     0, GRAMMAR_ONLY
			""")
	void limitsHoldWhereverOpenAisModelsAreServed(ModelProvider provider, int levels, int properties, int enumValues,
			int characters, int longEnum, SchemaSupport expected) {
		SchemaSize size = new SchemaSize(levels, properties, enumValues, characters, longEnum);
		assertThat(SchemaSupport.of(provider, "production",
				new SchemaComplexity(false, false, 0, 0, false, false, size), List.of()))
			.isEqualTo(expected);
	}

	private <T extends Top<?>> String sent(String name, TypeReference<T> type) {
		this.requests.clear();
		ChatModel model = Provider.OPENAI.blocking("http://127.0.0.1:" + this.server.getAddress().getPort(), name,
				Set.of(Capability.RESPONSE_FORMAT_JSON_SCHEMA));
		assertThat(JsonExtractorOutputGuardrail.<T>builder(type.getType()).build().chat(model, "q").name())
			.isEqualTo("a");
		assertThat(this.requests).hasSize(1);
		JsonNode request = this.requests.get(0);
		if (Provider.OPENAI.schema(request).isObject()) {
			return "schema";
		}
		return Provider.OPENAI.texts(request).get(0).contains("\"name\": <string>") ? "outline" : "neither";
	}

	private void answer(HttpExchange exchange) throws IOException {
		try (exchange) {
			JsonNode request = new ObjectMapper().readTree(exchange.getRequestBody());
			this.requests.add(request);
			JsonNode schema = Provider.OPENAI.schema(request);
			boolean refused = levels(schema) > 10 || count(schema, "enum") > 1000 || count(schema, "properties") > 5000;
			byte[] body = (refused ? "{\"error\":{\"message\":\"Invalid schema for response_format\"}}"
					: Provider.OPENAI.body("{\"name\":\"a\"}"))
				.getBytes(StandardCharsets.UTF_8);
			exchange.sendResponseHeaders(refused ? 400 : 200, body.length);
			exchange.getResponseBody().write(body);
		}
	}

	private static int levels(JsonNode node) {
		int below = node.valueStream().mapToInt(OpenAiSchemaLimitTests::levels).max().orElse(0);
		return below + ((node.has("properties") || node.has("items")) ? 1 : 0);
	}

	private static int count(JsonNode node, String keyword) {
		return node.path(keyword).size() + node.valueStream().mapToInt((child) -> count(child, keyword)).sum();
	}

	enum Digit {

		D0, D1, D2, D3, D4, D5, D6, D7, D8, D9

	}

	record Top<T>(String name, @Nullable T rest) {
	}

	record One<T>(T a) {
	}

	record Two<A, B>(A a, B b) {
	}

	record Three<T>(Middle<T> a) {
	}

	record Middle<T>(Bottom<T> a) {
	}

	record Bottom<T>(T a) {
	}

	record Four<T>(T a, T b, T c, T d) {
	}

	record Ten<T>(T a, T b, T c, T d, T e, T f, T g, T h, T i, T j) {
	}

}
