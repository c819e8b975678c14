package io.github.jsonguardrail.internal.call.provider;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import jakarta.validation.constraints.Positive;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.support.Approving;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.Level;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * The real clients, against stubs that refuse a history with an unanswered tool call or
 * with arguments that are not a JSON object.
 */
class ToolCallProviderTests {

	private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher("guardrail.tools.enabled=true");

	private static final String NEGATIVE = "{\"order\":\"A-17\",\"amount\":-5}";

	private static final String VALID = "{\"order\":\"A-17\",\"amount\":5}";

	private final AtomicInteger ids = new AtomicInteger();

	private final Till till = new Till(new CopyOnWriteArrayList<>());

	static Stream<Arguments> clients() {
		return Stream.of(Provider.values())
			.flatMap((provider) -> Stream.of(Arguments.of(provider, false), Arguments.of(provider, true)));
	}

	/**
	 * Only OpenAI, and Anthropic in a stream, pass on the model's own text. The rest
	 * parse it.
	 */
	private static String worst(Provider provider, boolean stream) {
		return (provider == Provider.OPENAI || (provider == Provider.ANTHROPIC && stream))
				? "{\"order\":\"A-17\",\"amou" : "{}";
	}

	private Clerk clerk(Provider provider, StubServer server) {
		server.objecting((request) -> objection(provider, request));
		return provider.connect(AiServices.builder(Clerk.class), server.url(), Set.of())
			.tools(this.till)
			.toolExecutionErrorHandler(ToolExecutionErrorHandler.failInvocation())
			.chatMemory(MessageWindowChatMemory.withMaxMessages(99))
			.build();
	}

	private static Object ask(Clerk clerk, boolean stream) {
		return Streams.outcome(stream ? clerk.stream("Refund A-17") : clerk.ask("Refund A-17"));
	}

	@ParameterizedTest
	@MethodSource("clients")
	void rejectedCallIsCorrected(Provider provider, boolean stream) throws IOException {
		try (StubServer server = new StubServer(provider)) {
			server.replying(call(provider, stream, worst(provider, stream)), call(provider, stream, NEGATIVE),
					call(provider, stream, VALID), "Done.");
			assertThat(ask(ATTACHER.attach(clerk(provider, server)), stream)).isEqualTo("Done.");
			assertThat(this.till.refunds()).containsExactly("A-17 5");
			assertThat(server.requests().get(0).get("tools").toString()).contains("greater than 0",
					"copied word for word");
			assertThat(server.requests().get(2).toString()).contains("did not run", "must be greater than 0, got -5");
		}
	}

	@ParameterizedTest
	@MethodSource("clients")
	void memoryIsAcceptedAfterEachKindOfFailure(Provider provider, boolean stream) throws IOException {
		try (StubServer server = new StubServer(provider)) {
			Clerk clerk = ATTACHER.attach(clerk(provider, server));
			String worst = worst(provider, stream);
			server.replying(call(provider, stream, worst), call(provider, stream, NEGATIVE),
					call(provider, stream, worst), call(provider, stream, VALID.replace("5", "13")), "Done.");
			Starter.invalidReply(catchThrowable(() -> ask(clerk, stream)));
			assertThatThrownBy(() -> ask(clerk, stream)).hasMessageContaining("unlucky");
			assertThat(ask(clerk, stream)).isEqualTo("Done.");
			assertThat(this.till.refunds()).isEmpty();
		}
	}

	@ParameterizedTest
	@MethodSource("clients")
	void memoryIsAcceptedAfterAHeldCallAndItsApproval(Provider provider, boolean stream) throws IOException {
		try (StubServer server = new StubServer(provider)) {
			server.replying(call(provider, stream, VALID), "It is pending.", "Not yet.", "It is done.");
			Approving.runner(Approving.REFUNDS).withBean(Clerk.class, () -> clerk(provider, server)).run((context) -> {
				Clerk clerk = context.getBean(Clerk.class);
				assertThat(ask(clerk, stream)).isEqualTo("It is pending.");
				assertThat(ask(clerk, stream)).isEqualTo("Not yet.");
				assertThat(this.till.refunds()).isEmpty();
				String id = Approving.approve(context).id();
				assertThat(ask(clerk, stream)).isEqualTo("It is done.");
				assertThat(server.requests().get(3).toString()).containsOnlyOnce("awaits approval")
					.doesNotContain(id, "\"is_error\":true");
				assertThat(this.till.refunds()).containsExactly("A-17 5");
			});
		}
	}

	@ParameterizedTest
	@EnumSource
	void stubRefusesWhatAnUncheckedServiceLeavesInMemory(Provider provider) throws IOException {
		try (StubServer server = new StubServer(provider)) {
			Clerk clerk = clerk(provider, server);
			server.replying(call(provider, false, VALID.replace("5", "13")), "Done.");
			assertThatThrownBy(() -> ask(clerk, false)).hasMessageContaining("unlucky");
			assertThatThrownBy(() -> ask(clerk, false)).hasMessageContaining("a tool call has no result");
		}
	}

	@ParameterizedTest
	@MethodSource("clients")
	void amountReachesTheToolWithTheDigitsThatTheModelWrote(Provider provider, boolean stream) throws IOException {
		Bank bank = new Bank(new CopyOnWriteArrayList<>());
		try (StubServer server = new StubServer(provider)) {
			server.replying(call(provider, stream, "{\"amount\":12000000.5}"),
					call(provider, stream, "{\"amount\":98765432109876543.21}"),
					call(provider, stream, "{\"amount\":\"12345678901234567.89\"}"), "Done.");
			ask(ATTACHER
				.attach(provider.connect(AiServices.builder(Clerk.class), server.url(), Set.of()).tools(bank).build()),
					stream);
			boolean refused = server.requests().get(2).toString().contains("write it in quotes");
			assertThat(bank.moves()).isEqualTo(refused ? List.of("12000000.5", "12345678901234567.89")
					: List.of("12000000.5", "98765432109876543.21", "12345678901234567.89"));
			assertThat(refused && provider == Provider.OPENAI).isFalse();
		}
	}

	@ParameterizedTest
	@EnumSource
	void toolHasANullBranchOnlyForOpenAiAndNothingBesideAUnion(Provider provider) throws IOException {
		try (StubServer server = new StubServer(provider).replying("Done.")) {
			ask(ATTACHER.attach(provider.connect(AiServices.builder(Clerk.class), server.url(), Set.of())
				.tools(new Helpdesk())
				.build()), false);
			JsonNode tools = server.requests().get(0).get("tools");
			assertThat(tools.findValue("urgency").has("anyOf")).isEqualTo(provider == Provider.OPENAI);
			assertThat(tools.findValue("urgency").toString()).contains("how urgent", "HIGH");
			assertThat(tools.findValue("channel").get("anyOf")).hasSize(2)
				.allMatch((variant) -> variant.get("description").asText().contains("where to answer"));
			assertThat(tools.findParents("anyOf")).noneMatch((union) -> union.has("description"));
		}
	}

	@ParameterizedTest
	@CsvSource({ "GEMINI,5,0", "GEMINI,6,1", "OLLAMA,5,0", "OLLAMA,6,1" })
	void callThatUsesUpTheTokenLimitCountsAsCut(Provider provider, int limit, int refunds) throws IOException {
		try (StubServer server = new StubServer(provider).replying(call(provider, false, VALID), "Done.")) {
			ChatModel model = (provider == Provider.OLLAMA)
					? OllamaChatModel.builder().baseUrl(server.url()).modelName("m").numPredict(limit).build()
					: GoogleAiGeminiChatModel.builder()
						.baseUrl(server.url())
						.apiKey("key")
						.modelName("m")
						.maxOutputTokens(limit)
						.build();
			ask(ATTACHER.attach(AiServices.builder(Clerk.class).chatModel(model).tools(this.till).build()), false);
			assertThat(this.till.refunds()).hasSize(refunds);
		}
	}

	@ParameterizedTest
	@EnumSource
	void compensationGetsTheValuesThatItsToolGot(Provider provider) throws IOException {
		Bank bank = new Bank(new CopyOnWriteArrayList<>());
		try (StubServer server = new StubServer(provider)) {
			server.replying(call(provider, false, "{\"amount\":\"98765432109876543.21\",\"day\":\"2031-04-09\"}"),
					call(provider, false, "{\"amount\":-1}"), "Done.");
			ask(ATTACHER.attach(provider.connect(AiServices.builder(Clerk.class), server.url(), Set.of())
				.tools(bank)
				.compensateOnToolErrors(true)
				.build()), false);
			assertThat(bank.moves()).containsExactly("98765432109876543.21", "undo 98765432109876543.21 2031-04-09");
		}
	}

	/** Returns a reply that calls the tool, in the provider's wire format. */
	private StubServer.Edited call(Provider provider, boolean stream, String arguments) {
		String id = "call_" + this.ids.incrementAndGet();
		String quoted = new TextNode(arguments).toString();
		String function = "`tool_calls`:[{`index`:0,`id`:`" + id
				+ "`,`type`:`function`,`function`:{`name`:`refund`,`arguments`:%s}}]";
		String use = "{`type`:`tool_use`,`id`:`" + id + "`,`name`:`refund`,`input`:%s}";
		String usage = "`usage`:{`input_tokens`:10,`output_tokens`:5}";
		String body = switch (provider) {
			case OPENAI -> stream
					? "data: {`choices`:[{`delta`:{" + function.formatted(quoted) + "}}]}\n\n"
							+ "data: {`choices`:[{`delta`:{},`finish_reason`:`tool_calls`}]}\n\ndata: [DONE]\n\n"
					: "{`choices`:[{`message`:{`role`:`assistant`," + function.formatted(quoted)
							+ "},`finish_reason`:`tool_calls`}]}";
			case ANTHROPIC -> stream
					? event("message_start", ",`message`:{`role`:`assistant`,`content`:[]," + usage + "}")
							+ event("content_block_start", ",`index`:0,`content_block`:" + use.formatted("{}"))
							+ event("content_block_delta",
									",`index`:0,`delta`:{`type`:`input_json_delta`,`partial_json`:" + quoted + "}")
							+ event("content_block_stop", ",`index`:0")
							+ event("message_delta", ",`delta`:{`stop_reason`:`tool_use`}," + usage)
							+ event("message_stop", "")
					: "{`role`:`assistant`,`content`:[" + use.formatted(arguments) + "],`stop_reason`:`tool_use`,"
							+ usage + "}";
			case OLLAMA ->
				"{`model`:`m`,`message`:{`role`:`assistant`,`content`:``,`tool_calls`:[{`function`:{`name`:`refund`,`arguments`:"
						+ arguments + "}}]},`done`:true,`done_reason`:`stop`,`prompt_eval_count`:10,`eval_count`:5}\n";
			case GEMINI -> (stream ? "data: " : "")
					+ "{`candidates`:[{`content`:{`role`:`model`,`parts`:[{`functionCall`:{`name`:`refund`,`args`:"
					+ arguments
					+ "}}]},`finishReason`:`STOP`}],`usageMetadata`:{`promptTokenCount`:10,`candidatesTokenCount`:5,`totalTokenCount`:15}}\n\n";
		};
		return new StubServer.Edited("", (usual) -> body.replace('`', '"'));
	}

	private static String event(String type, String members) {
		return "event: " + type + "\ndata: {`type`:`" + type + "`" + members + "}\n\n";
	}

	private static @Nullable String objection(Provider provider, JsonNode request) {
		int unanswered = 0;
		for (JsonNode message : request.get((provider == Provider.GEMINI) ? "contents" : "messages")) {
			List<JsonNode> arguments = Stream.of("arguments", "input", "args")
				.flatMap((key) -> message.findValues(key).stream())
				.toList();
			int results = message.path("role").asText().equals("tool") ? 1
					: message.findValues("tool_use_id").size() + message.findValues("functionResponse").size();
			if (results == 0 && unanswered > 0) {
				break;
			}
			if (!arguments.stream().allMatch(ToolCallProviderTests::isObject)) {
				return "arguments are not a JSON object";
			}
			unanswered += arguments.size() - results;
		}
		return (unanswered != 0) ? "a tool call has no result, or has two" : null;
	}

	private static boolean isObject(JsonNode arguments) {
		try {
			return (arguments.isTextual() ? JSON.readTree(arguments.asText()) : arguments).isObject();
		}
		catch (JsonProcessingException ex) {
			return false;
		}
	}

	interface Clerk {

		String ask(String question);

		TokenStream stream(String question);

	}

	record Bank(List<String> moves) {

		@Tool
		void refund(@Positive BigDecimal amount, @P(required = false) LocalDate day) {
			this.moves.add(amount.toString());
		}

		@CompensateFor("refund")
		void undo(BigDecimal amount, LocalDate day) {
			this.moves.add("undo " + amount + " " + day);
		}

	}

	sealed interface Channel {

		record Mail(String address) implements Channel {
		}

		record Phone(String number) implements Channel {
		}

	}

	static class Helpdesk {

		@Tool
		void open(@P("where to answer") Channel channel, @P(value = "how urgent", required = false) Level urgency) {
		}

	}

	record Till(List<String> refunds) {

		@Tool
		String refund(@Verbatim String order, @Positive int amount, @P(required = false) Level urgency,
				@P(required = false) Map<String, String> labels) {
			if (amount == 13) {
				throw new IllegalStateException("13 is unlucky");
			}
			this.refunds.add(order + " " + amount);
			return "refunded";
		}

	}

}
