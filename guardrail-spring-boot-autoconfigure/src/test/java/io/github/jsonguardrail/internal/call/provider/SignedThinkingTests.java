package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Claude gets a signed block back after the very history that it was signed over, and
 * after no other.
 */
class SignedThinkingTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static StubServer.Edited signed(String signature, String text) {
		return StubServer.Edited.of(text, "`content`:[",
				"`content`:[{`type`:`thinking`,`thinking`:`hm`,`signature`:`" + signature + "`},");
	}

	private static StubServer.Edited toolCall(String signature) {
		return StubServer.Edited.of("", "`content`:[", "`content`:[{`type`:`thinking`,`thinking`:`hm`,`signature`:`"
				+ signature + "`},{`type`:`tool_use`,`id`:`t`,`name`:`now`,`input`:{}}");
	}

	private static AiServices<Finder> claude(StubServer server, Capability... capabilities) {
		return AiServices.builder(Finder.class)
			.tools(new SchemaSupportTests.Clock())
			.chatModel(AnthropicChatModel.builder()
				.baseUrl(server.url())
				.apiKey("key")
				.modelName("m")
				.returnThinking(true)
				.supportedCapabilities(Set.of(capabilities))
				.build());
	}

	private static List<String> signatures(StubServer server) {
		assertThat(server.requests()).allSatisfy(
				(request) -> assertThat(request.findValues("thinking")).hasSameSizeAs(request.findValues("signature")));
		return server.requests()
			.stream()
			.map((request) -> String.join("", request.findValuesAsText("signature")))
			.toList();
	}

	@Test
	void toolCallKeepsItsThinkingInItsOwnTurnOnly() throws IOException {
		try (StubServer server = new StubServer(Provider.ANTHROPIC).replying(toolCall("A"), toolCall("B"),
				signed("C", GOOD), GOOD)) {
			Finder finder = Starter.guard(claude(server).chatMemory(MessageWindowChatMemory.withMaxMessages(20)));
			finder.city("one");
			finder.city("two");
			assertThat(signatures(server)).containsExactly("", "A", "AB", "");
		}
	}

	@Test
	void replyToARepromptIsNeverReplayedSigned() throws IOException {
		try (StubServer server = new StubServer(Provider.ANTHROPIC).replying(signed("A", "No."), signed("B", "Nor."),
				toolCall("C"), GOOD)) {
			Starter.guard(claude(server)).city("one");
			assertThat(signatures(server)).containsExactly("", "A", "", "");
		}
	}

	@Test
	void thinkingIsStoredWhereTheHistoryWasSentAsItIs() throws IOException {
		try (StubServer server = new StubServer(Provider.ANTHROPIC).replying(signed("A", GOOD), GOOD)) {
			Finder finder = Starter.guard(claude(server, Capability.RESPONSE_FORMAT_JSON_SCHEMA)
				.chatMemory(MessageWindowChatMemory.withMaxMessages(20)));
			finder.city("one");
			finder.city("two");
			assertThat(signatures(server)).containsExactly("", "A");
		}
	}

	@Test
	void callerWithoutMemorySeesTheThinking() throws IOException {
		try (StubServer server = new StubServer(Provider.ANTHROPIC).replying(signed("A", GOOD))) {
			assertThat(Starter.guard(claude(server)).city("one").finalResponse().aiMessage().thinking())
				.isEqualTo("hm");
		}
	}

	@Test
	void geminiKeepsItsSignature() {
		AiMessage reply = AiMessage.builder().text("a").attributes(Map.of("thinking_signature", "A")).build();
		assertThat(new SignedThinking().withhold(reply, ModelProvider.GOOGLE_AI_GEMINI, "model", List.of()))
			.isSameAs(reply);
	}

	@JsonGuardrail
	interface Finder {

		Result<City> city(String text);

	}

}
