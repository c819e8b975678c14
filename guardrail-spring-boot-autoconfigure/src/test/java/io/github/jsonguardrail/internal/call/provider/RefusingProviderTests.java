package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.InvalidRequestException;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Each stub refuses what its provider refuses, and the call succeeds all the same. */
class RefusingProviderTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static final String BAD = "{\"name\":[]}";

	private static final City OSLO = new City("Oslo");

	private static final ChatRequest REQUEST = ChatRequest.builder().messages(UserMessage.from("q")).build();

	/**
	 * Returns a reply that thinks, signs that, and calls a tool. Ollama and Gemini give
	 * no id.
	 */
	static StubServer.Edited toolCall(Provider provider, String signature) {
		return switch (provider) {
			case OPENAI -> StubServer.Edited.of("", "`content`:``",
					"`tool_calls`:[{`id`:`functions.now:0`,`type`:`function`,`function`:{`name`:`now`,`arguments`:`{}`}}]");
			case ANTHROPIC ->
				StubServer.Edited.of("", "`content`:[", "`content`:[{`type`:`thinking`,`thinking`:`hm`,`signature`:`"
						+ signature + "`},{`type`:`tool_use`,`id`:`t" + signature + "`,`name`:`now`,`input`:{}}");
			case OLLAMA -> StubServer.Edited.of("", "`content`:``",
					"`content`:``,`thinking`:`hm`,`tool_calls`:[{`function`:{`name`:`now`,`arguments`:{}}},{`function`:{`name`:`now`,`arguments`:{}}}]");
			case GEMINI -> StubServer.Edited.of("", "{`text`:``}",
					"{`text`:`hm`,`thought`:true},{`functionCall`:{`name`:`now`,`args`:{}},`thoughtSignature`:`"
							+ signature + "`}");
		};
	}

	private static ChatModel thinking(Provider provider, StubServer server, Capability... capabilities) {
		return switch (provider) {
			case OPENAI -> provider.blocking(server.url(), "m", Set.of());
			case ANTHROPIC -> AnthropicChatModel.builder()
				.baseUrl(server.url())
				.apiKey("key")
				.modelName("m")
				.maxRetries(0)
				.returnThinking(true)
				.supportedCapabilities(Set.of(capabilities))
				.build();
			case OLLAMA -> OllamaChatModel.builder()
				.baseUrl(server.url())
				.modelName("m")
				.maxRetries(0)
				.returnThinking(true)
				.build();
			case GEMINI -> GoogleAiGeminiChatModel.builder()
				.baseUrl(server.url())
				.apiKey("key")
				.modelName("gemini-3-pro")
				.maxRetries(0)
				.returnThinking(true)
				.sendThinking(true)
				.build();
		};
	}

	/**
	 * Refuses another provider's thinking, and tool calls that lack an id or a signature.
	 */
	private static Function<JsonNode, String> objectionsOf(Provider provider, String ownSignature) {
		return (request) -> switch (provider) {
			case OPENAI -> idObjection(request.findValues("tool_calls")
				.stream()
				.flatMap(JsonNode::valueStream)
				.map((call) -> call.path("id").asText())
				.toList(), request.findValuesAsText("tool_call_id"), ".+");
			case ANTHROPIC -> request.findParents("thinking")
				.stream()
				.anyMatch((block) -> !block.path("signature").asText().equals(ownSignature))
						? "Invalid signature in thinking block"
						: idObjection(
								request.findParents("input").stream().map((call) -> call.path("id").asText()).toList(),
								request.findValuesAsText("tool_use_id"), "[\\w-]+");
			case OLLAMA -> null;
			case GEMINI -> geminiObjection(request, ownSignature);
		};
	}

	private static String idObjection(List<String> calls, List<String> results, String form) {
		return (calls.equals(results) && Set.copyOf(calls).size() == calls.size()
				&& calls.stream().allMatch((id) -> id.matches(form))) ? null : "Each tool call needs an id of its own";
	}

	private static String geminiObjection(JsonNode request, String ownSignature) {
		boolean unsignedInThisTurn = false;
		for (JsonNode content : request.get("contents")) {
			if (content.path("role").asText().equals("user") && content.findValue("text") != null) {
				unsignedInThisTurn = false;
			}
			unsignedInThisTurn |= content.findValue("functionCall") != null
					&& content.findValue("thoughtSignature") == null;
		}
		return (!unsignedInThisTurn && Set.of(ownSignature, "skip_thought_signature_validator")
			.containsAll(request.findValuesAsText("thoughtSignature"))) ? null
					: "Missing or corrupted thought signature";
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void messagesBeforeASignedToolCallNeverChange(boolean takesSchemas) throws IOException {
		try (StubServer server = new StubServer(Provider.ANTHROPIC).replying(toolCall(Provider.ANTHROPIC, "A"), BAD,
				BAD, GOOD)) {
			server.objecting((request) -> {
				boolean edited = !request.at("/messages/0").equals(server.requests().get(0).at("/messages/0"));
				boolean unsigned = request.findValue("tool_use_id") != null && request.findValue("signature") == null;
				return (edited || unsigned) ? "The block is bound to a different conversation" : null;
			});
			ChatModel claude = takesSchemas
					? thinking(Provider.ANTHROPIC, server, Capability.RESPONSE_FORMAT_JSON_SCHEMA)
					: thinking(Provider.ANTHROPIC, server);
			assertThat(Starter
				.guard(AiServices.builder(Finder.class).chatModel(claude).tools(new SchemaSupportTests.Clock()))
				.city("q")).isEqualTo(OSLO);
			assertThat(server.requests()).hasSize(4);
			assertThat(Provider.ANTHROPIC.texts(server.requests().get(3))).doesNotContain(BAD)
				.last()
				.asString()
				.contains("$.name");
		}
	}

	@Test
	void outlineIsAddedAfterASignedToolCallOfTheCallersOwnHistory() throws IOException {
		ToolExecutionRequest now = ToolExecutionRequest.builder().id("t").name("now").arguments("{}").build();
		ChatRequest request = ChatRequest.builder()
			.messages(UserMessage.from("q"),
					AiMessage.builder()
						.toolExecutionRequests(List.of(now))
						.attributes(Map.of("thinking_signature", "A"))
						.build(),
					ToolExecutionResultMessage.from(now, "noon"))
			.build();
		try (StubServer server = new StubServer(Provider.ANTHROPIC).replying(GOOD)
			.objecting((sent) -> Provider.ANTHROPIC.texts(sent).get(0).equals("q") ? null
					: "The block is bound to a different conversation")) {
			assertThat(JsonExtractorOutputGuardrail.builder(City.class)
				.build()
				.chat(thinking(Provider.ANTHROPIC, server), request)).isEqualTo(OSLO);
			assertThat(Provider.ANTHROPIC.texts(server.requests().get(0))).last()
				.asString()
				.contains("\"name\": <string>");
		}
	}

	/**
	 * Both models call tools, and the first one then reads the memory that the last has
	 * added to.
	 */
	@ParameterizedTest
	@MethodSource("io.github.jsonguardrail.internal.call.provider.RetryParameterTests#pairs")
	void eachModelGetsAHistoryThatItTakes(Provider first, Provider last) throws IOException {
		try (StubServer one = new StubServer(first).replying(toolCall(first, "A"), "No.", GOOD);
				StubServer two = new StubServer(last).replying(toolCall(last, "B"), GOOD)
					.objecting(objectionsOf(last, "B"))) {
			Starter.runner()
				.withPropertyValues("guardrail.defaults.retry.model=big", "guardrail.defaults.max-attempts=2")
				.withBean("big", ChatModel.class, () -> thinking(last, two))
				.withBean(Finder.class,
						() -> AiServices.builder(Finder.class)
							.chatModel(thinking(first, one))
							.tools(new SchemaSupportTests.Clock())
							.chatMemory(MessageWindowChatMemory.withMaxMessages(20))
							.build())
				.run((context) -> {
					assertThat(context.getBean(Finder.class).city("q")).isEqualTo(OSLO);
					assertThat(two.requests()).hasSize(2).noneMatch((request) -> request.toString().contains("\"A\""));
					assertThat(two.requests().get(1).findValuesAsText("thoughtSignature").contains("B"))
						.isEqualTo(last == Provider.GEMINI);
					assertThat(context.getBean(Finder.class).city("again")).isEqualTo(OSLO);
					assertThat(one.requests().get(2).toString()).doesNotContain("\"B\"");
				});
		}
	}

	@ParameterizedTest
	@CsvSource({ "ANTHROPIC,claude-opus-4-7,0", "ANTHROPIC,claude-opus-5,0", "OPENAI,anthropic/claude-opus-4.8,0",
			"OPENAI,gpt-5,0", "OPENAI,gpt-5-mini,0", "OPENAI,ft:o4-mini:acme::1,0", "OPENAI,my-deployment,1",
			"ANTHROPIC,my-alias,1" })
	void temperatureIsLeftOutWhereItIsRefused(Provider provider, String name, int refusals) throws IOException {
		JsonExtractorOutputGuardrail<City> guardrail = JsonExtractorOutputGuardrail.builder(City.class)
			.retryTemperature(0.7)
			.build();
		try (StubServer server = new StubServer(provider).objecting(
				(request) -> request.has("temperature") ? "`temperature` is deprecated for this model." : null)) {
			Finder finder = Starter.guard(
					AiServices.builder(Finder.class).chatModel(provider.blocking(server.url(), name, Set.of())),
					"guardrail.defaults.retry.temperature=0.7");
			List<Supplier<Object>> ways = List.of(() -> finder.city("q"), () -> finder.later("q"),
					() -> guardrail.stream(provider.streaming(server.url(), name), REQUEST));
			for (Supplier<Object> way : ways) {
				server.replying("No.", "Nor.", GOOD);
				assertThat(Streams.outcome(way.get())).isEqualTo(OSLO);
				assertThat(server.requests()).hasSize(3 + refusals);
			}
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "claude-opus-4-6", "claude-3-5-sonnet-latest", "claude-sonnet-4-5-20250929",
			"claude-opus-4-20250514", "gpt-4o", "gpt-5-chat-latest", "gpt-5.1", "olmo2" })
	void otherModelsGetTheTemperature(String name) {
		ScriptedModel model = new ScriptedModel("No.", GOOD) {

			@Override
			public ChatRequestParameters defaultRequestParameters() {
				return ChatRequestParameters.builder().modelName(name).build();
			}

		};
		JsonExtractorOutputGuardrail.builder(City.class).retryTemperature(0.7).build().chat(model, REQUEST);
		assertThat(model.requests().get(1).temperature()).isEqualTo(0.7);
	}

	@Test
	void refusalOfAnythingElseEndsTheCall() throws IOException {
		try (StubServer server = new StubServer(Provider.OPENAI).replying("No.")
			.objecting(
					(request) -> (request.get("messages").size() > 1) ? "The temperature outside is too low" : null)) {
			assertThatThrownBy(() -> JsonExtractorOutputGuardrail.builder(City.class)
				.retryTemperature(0.7)
				.build()
				.chat(Provider.OPENAI.blocking(server.url(), "m", Set.of()), REQUEST))
				.isInstanceOf(InvalidRequestException.class);
			assertThat(server.requests()).map((request) -> request.has("temperature"))
				.containsExactly(false, true, false);
		}
	}

	@ParameterizedTest
	@CsvSource({ "ft:gpt-5-mini:acme::1,nowhere,0", "my-deployment,model,0", "my-deployment,request,0",
			"my-deployment,nowhere,1" })
	void limitIsRaisedUnderTheNameThatOpenAiTakes(String name, String limitSetOn, int refusals) throws IOException {
		try (StubServer server = new StubServer(Provider.OPENAI).replying(RetryParameterTests.cut(), GOOD)
			.objecting((request) -> request.has("max_tokens")
					? "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead." : null)) {
			ChatModel model = OpenAiChatModel.builder()
				.baseUrl(server.url())
				.apiKey("key")
				.modelName(name)
				.maxRetries(0)
				.maxCompletionTokens(limitSetOn.equals("model") ? 50 : null)
				.build();
			ChatRequest request = limitSetOn.equals("request") ? REQUEST.toBuilder()
				.parameters(OpenAiChatRequestParameters.builder().maxCompletionTokens(50).build())
				.build() : REQUEST;
			assertThat(JsonExtractorOutputGuardrail.builder(City.class)
				.retryMaxOutputTokens(900)
				.build()
				.chat(model, request)).isEqualTo(OSLO);
			assertThat(server.requests()).hasSize(2 + refusals)
				.last()
				.extracting((last) -> last.path("max_completion_tokens").asInt())
				.isEqualTo(900);
		}
	}

	@Test
	void limitAboveTheModelsMaximumIsGivenUp() throws IOException {
		try (StubServer server = new StubServer(Provider.ANTHROPIC).replying(RetryParameterTests.cut(), GOOD)
			.objecting((request) -> (request.get("max_tokens").asInt() > 8192) ? "max_tokens: 90000 > 8192" : null)) {
			assertThat(JsonExtractorOutputGuardrail.builder(City.class)
				.retryMaxOutputTokens(90_000)
				.build()
				.chat(Provider.ANTHROPIC.blocking(server.url(), "m", Set.of()), REQUEST)).isEqualTo(OSLO);
		}
	}

	/**
	 * Ollama's client throws for a tool choice, and Claude needs the tools of its
	 * history.
	 */
	@ParameterizedTest
	@CsvSource({ "OPENAI,/tool_choice,none", "ANTHROPIC,/tool_choice/type,none",
			"GEMINI,/toolConfig/functionCallingConfig/mode,NONE", "OLLAMA,/tools/0," })
	void sampleAllowsNoToolsInAWayThatEachProviderTakes(Provider provider, String pointer, String choice)
			throws IOException {
		try (StubServer server = new StubServer(provider).replying(toolCall(provider, "A"), GOOD, GOOD)
			.objecting((request) -> (request.findValue("tool_use_id") != null && !request.has("tools"))
					? "tools must be defined" : null)) {
			assertThat(Starter
				.guard(AiServices.builder(Finder.class)
					.chatModel(thinking(provider, server))
					.tools(new SchemaSupportTests.Clock()), "guardrail.defaults.review.samples=2")
				.city("q")).isEqualTo(OSLO);
			JsonNode sample = server.requests().get(2);
			assertThat(sample.at(pointer).isMissingNode() ? null : sample.at(pointer).asText()).isEqualTo(choice);
			assertThat(provider.texts(sample)).isEqualTo(provider.texts(server.requests().get(1)));
		}
	}

	@Test
	void sampleIsSentWithoutATemperatureThatIsRefused() throws IOException {
		try (StubServer server = new StubServer(Provider.OPENAI).replying(GOOD, GOOD, GOOD)
			.objecting((request) -> (request.has("temperature") || request.has("tool_choice"))
					? "Unsupported value: 'temperature'" : null)) {
			assertThat(JsonExtractorOutputGuardrail.builder(City.class)
				.reviewSamples(3)
				.reviewTemperature(0.7)
				.build()
				.check(Provider.OPENAI.blocking(server.url(), "my-deployment", Set.of()), "q")
				.doubts()).isEmpty();
			assertThat(server.requests()).hasSize(4);
		}
	}

	@JsonGuardrail
	interface Finder {

		City city(String text);

		CompletableFuture<City> later(String text);

	}

}
