package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonNullSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.shape.SchemaComplexity;
import io.github.jsonguardrail.internal.shape.SchemaSize;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Level;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** A request leaves out what its provider would refuse. */
class RequestLimitTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static final ChatRequest REQUEST = ChatRequest.builder().messages(UserMessage.from("q")).build();

	private static JsonNode schemaSent(Provider provider, Class<?> type) throws IOException {
		try (StubServer server = new StubServer(provider).replying(500)) {
			ChatModel model = provider.blocking(server.url(), "gpt-4o", Set.of(Capability.RESPONSE_FORMAT_JSON_SCHEMA));
			assertThatThrownBy(() -> JsonExtractorOutputGuardrail.builder(type).build().chat(model, REQUEST))
				.hasMessageContaining("the stub failed");
			return provider.schema(server.requests().get(0));
		}
	}

	@ParameterizedTest
	@ValueSource(classes = { Inches.class, Lines.class })
	void quoteOrLineBreakInAConstantKeepsTheSchemaFromOpenAi(Class<?> type) throws IOException {
		assertThat(schemaSent(Provider.OPENAI, type).isObject()).isFalse();
		assertThat(schemaSent(Provider.ANTHROPIC, type).isObject()).isTrue();
	}

	@Test
	void responseSchemaHasNothingBesideAUnion() throws IOException {
		JsonNode level = schemaSent(Provider.OPENAI, Ticket.class).findValue("level");
		assertThat(level.fieldNames()).toIterable().containsExactly("anyOf");
		assertThat(level.toString()).contains("how urgent");
	}

	@ParameterizedTest
	@CsvSource({ "23,0,true", "24,0,false", "0,15,true", "0,16,false" })
	void claudesLimitsCountTheToolsToo(int optional, int unions, boolean sent) throws IOException {
		JsonObjectSchema.Builder parameters = JsonObjectSchema.builder();
		IntStream.range(0, optional).forEach((i) -> parameters.addStringProperty("o" + i));
		List<String> names = IntStream.range(0, unions).mapToObj((i) -> "u" + i).toList();
		names.forEach((name) -> parameters.addProperty(name,
				JsonAnyOfSchema.builder().anyOf(new JsonStringSchema(), new JsonNullSchema()).build()));
		ToolSpecification tool = ToolSpecification.builder()
			.name("find")
			.parameters(parameters.required(names).build())
			.build();
		try (StubServer server = new StubServer(Provider.ANTHROPIC).replying(GOOD)) {
			Starter
				.guard(Provider.ANTHROPIC
					.connect(AiServices.builder(Helpdesk.class), server.url(),
							Set.of(Capability.RESPONSE_FORMAT_JSON_SCHEMA))
					.tools(Map.of(tool, (request, memoryId) -> "found")))
				.read("q");
			assertThat(Provider.ANTHROPIC.schema(server.requests().get(0)).isObject()).isEqualTo(sent);
		}
	}

	@Test
	void googlesGenAiClientGetsNoReference() {
		SchemaComplexity recursive = new SchemaComplexity(true, false, 1, 1, false, false, SchemaSize.ZERO);
		assertThat(SchemaSupport.of(ModelProvider.GOOGLE_GENAI, "m", recursive, List.of()))
			.isEqualTo(SchemaSupport.NONE);
		assertThat(SchemaSupport.of(ModelProvider.GOOGLE_AI_GEMINI, "m", recursive, List.of()))
			.isEqualTo(SchemaSupport.FULL);
	}

	@Test
	void anotherModelGetsIdsThatMistralTakes() {
		ToolExecutionRequest call = ToolExecutionRequest.builder().id("call_17").name("now").arguments("{}").build();
		List<ChatMessage> history = PortableHistory
			.of(List.of(AiMessage.from(call), ToolExecutionResultMessage.from(call, "noon")));
		assertThat(((AiMessage) history.get(0)).toolExecutionRequests().get(0).id()).matches("[a-zA-Z0-9]{9}")
			.isEqualTo(((ToolExecutionResultMessage) history.get(1)).id());
	}

	@Test
	void limitIsGivenUpAtBedrocksWording() throws IOException {
		try (StubServer server = new StubServer(Provider.ANTHROPIC).replying(RetryParameterTests.cut(), GOOD)
			.objecting((request) -> (request.get("max_tokens").asInt() > 4096)
					? "The maximum tokens you requested exceeds the model limit of 4096." : null)) {
			assertThat(JsonExtractorOutputGuardrail.builder(City.class)
				.retryMaxOutputTokens(9000)
				.build()
				.chat(Provider.ANTHROPIC.blocking(server.url(), "m", Set.of()), REQUEST)).isEqualTo(new City("Oslo"));
		}
	}

	interface Helpdesk {

		@JsonGuardrail
		Ticket read(String text);

	}

	record Ticket(String name, @JsonPropertyDescription("how urgent") @Nullable Level level) {
	}

	enum Inches {

		@JsonProperty("27\"")
		LARGE, SMALL

	}

	enum Lines {

		@JsonProperty("a\nb")
		TWO, ONE

	}

}
