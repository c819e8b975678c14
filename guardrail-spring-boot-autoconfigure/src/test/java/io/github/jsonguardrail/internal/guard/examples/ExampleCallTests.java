package io.github.jsonguardrail.internal.guard.examples;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleQuery;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.ScopedExamples;
import io.github.jsonguardrail.Source;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Flux;

import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Tests that each way of calling shows examples, and that they go nowhere else. */
class ExampleCallTests {

	private static final Example<Guest> ANN = new Example<>("A table for Ann", new Guest("Ann"));

	private static final String[] ANN_SHOWN = { "A table for Ann", "{\"name\":\"Ann\"}" };

	private static final String EVE = "{\"name\":\"Eve\"}";

	private static final ChatRequest REQUEST = ChatRequest.builder()
		.messages(dev.langchain4j.data.message.UserMessage.from("Eve here"))
		.build();

	private static final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

	private static final List<ExampleQuery> queries = new CopyOnWriteArrayList<>();

	/** What the bean answers in the current test. */
	private static volatile ExampleSource<Guest> source;

	@BeforeAll
	static void start() {
		TestPropertyValues.of("guardrail.outputs.guest.type=" + Guest.class.getName()).applyTo(context);
		ConfigurationPropertySources.attach(context.getEnvironment());
		context.register(Examples.class, JsonGuardrailAutoConfiguration.class);
		context.refresh();
	}

	@AfterAll
	static void stop() {
		context.close();
	}

	@BeforeEach
	void reset() {
		queries.clear();
		source = (query) -> List.of(ANN);
	}

	private static <S> S attach(S service) {
		return context.getBean(JsonGuardrailAttacher.class).attach(service);
	}

	private static Desk desk(ScriptedModel model) {
		return attach(Starter.builder(Desk.class, model).build());
	}

	@SuppressWarnings("unchecked")
	private static JsonExtractorOutputGuardrail<Guest> bean() {
		return context.getBean("guestGuardrail", JsonExtractorOutputGuardrail.class);
	}

	private static JsonExtractorOutputGuardrail.Builder<Guest> builder() {
		return JsonExtractorOutputGuardrail.builder(Guest.class).examples(List.of(ANN));
	}

	static Stream<Named<Function<ScriptedModel, Object>>> calls() {
		return Stream.of(Named.of("blocking", (model) -> desk(model).read("Eve here")),
				Named.of("async", (model) -> desk(model).later("Eve here")),
				Named.of("TypedStream", (model) -> desk(model).typed("Eve here")),
				Named.of("TokenStream", (model) -> desk(model).tokens("Eve here")),
				Named.of("Flux", (model) -> desk(model).flux("Eve here")),
				Named.of("agent",
						(model) -> attach(AgenticServices.agentBuilder(Host.class).chatModel(model).build())
							.greet("Eve here")),
				Named.of("chat", (model) -> bean().chat(model, REQUEST)),
				Named.of("stream", (model) -> bean().stream(model.streaming(), REQUEST)));
	}

	@ParameterizedTest
	@MethodSource("calls")
	void eachAttemptIsShownTheExamplesAndMayNotQuoteThem(Function<ScriptedModel, Object> call) {
		ScriptedModel model = new ScriptedModel(ANN_SHOWN[1], EVE);
		assertThat(Streams.outcome(call.apply(model)).toString()).contains("Eve");
		assertThat(model.texts(0)).containsExactly(ANN_SHOWN[0], ANN_SHOWN[1], "Eve here");
		assertThat(model.texts(1)).startsWith(ANN_SHOWN);
		assertThat(queries).extracting(ExampleQuery::text).containsExactly("Eve here");
	}

	@ParameterizedTest
	@MethodSource("calls")
	void failureOfTheSourceFailsTheCall(Function<ScriptedModel, Object> call) {
		source = (query) -> {
			throw new IllegalStateException("The store is down");
		};
		ScriptedModel model = new ScriptedModel(EVE);
		assertThatThrownBy(() -> Streams.outcome(call.apply(model))).hasStackTraceContaining("The store is down");
		assertThat(model.requests()).isEmpty();
	}

	@Test
	void samplesAndTheRetryModelAreShownThem() {
		ScriptedModel first = new ScriptedModel("No.");
		ScriptedModel last = new ScriptedModel(EVE);
		builder().maxAttempts(2).retryModel(last).reviewSamples(2).build().chat(first, REQUEST);
		assertThat(last.requests()).hasSize(2)
			.allSatisfy((request) -> assertThat(ScriptedModel.texts(request.messages())).startsWith(ANN_SHOWN));
	}

	@Test
	void eachRoundOfToolsIsShownThemAndMemoryNever() {
		ScriptedModel model = new ScriptedModel(ScriptedModel.toolCall("look"), ANN_SHOWN[1], EVE);
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(20);
		Chat chat = attach(
				Starter.builder(Chat.class, model).chatMemoryProvider((id) -> memory).tools(new Book()).build());
		assertThat(chat.read("acme", "Eve here")).isEqualTo(new Guest("Eve"));
		chat.read("acme", "Eve again");
		assertThat(model.requests()).hasSize(4)
			.allSatisfy((request) -> assertThat(ScriptedModel.texts(request.messages())).startsWith(ANN_SHOWN)
				.containsOnlyOnce(ANN_SHOWN[0]));
		assertThat(queries).extracting(ExampleQuery::text).containsExactly("Eve here", "Eve again");
		assertThat(memory.messages()).hasSize(6).asString().doesNotContain("Ann");
	}

	@Test
	void toolMayNotQuoteAnExample() {
		Book book = new Book();
		ScriptedModel model = new ScriptedModel(AiMessage.from(ScriptedModel.toolCall("cancel")
			.toolExecutionRequests()
			.get(0)
			.toBuilder()
			.arguments(ANN_SHOWN[1])
			.build()), EVE);
		attach(Starter.builder(Desk.class, model).tools(book).build()).read("Eve here");
		assertThat(book.cancelled).isEmpty();
		assertThat(model.texts(1)).last().asString().contains("rejected");
	}

	@Test
	void neitherARuleNorASubclassSeesThem() {
		List<ChatMessage> seen = new CopyOnWriteArrayList<>();
		new JsonExtractorOutputGuardrail<>(builder().rule((guest, rule) -> seen.addAll(rule.messages()))) {

			@Override
			public OutputGuardrailResult validate(OutputGuardrailRequest request) {
				seen.addAll(request.chatRequest().messages());
				return super.validate(request);
			}

		}.chat(new ScriptedModel(EVE), REQUEST);
		assertThat(ScriptedModel.texts(seen)).containsExactly("Eve here", "Eve here");
	}

	@Test
	void checkedNamesItsExamplesButDoesNotStoreThem() throws Exception {
		Checked<Guest> checked = desk(new ScriptedModel(EVE)).check("English", "Eve here");
		assertThat(checked.examples()).containsExactly(ANN);
		assertThat(new ObjectMapper().writeValueAsString(checked) + checked).doesNotContain("Ann");
	}

	@Test
	void valueFromAnExampleIsADoubt() {
		Checked<Guest> checked = bean().check(new ScriptedModel(ANN_SHOWN[1]), REQUEST);
		assertThat(checked.doubts()).extracting(Problem::path).containsExactly("$.name");
		assertThat(checked.evidence()).isEmpty();
		assertThat(checked.examples()).containsExactly(ANN);
	}

	@Test
	void sourceSeesTheArgumentsAndTheTextWithoutTemplateOrRetrieval() {
		ScriptedModel model = new ScriptedModel(EVE);
		attach(Starter.builder(Chat.class, model)
			.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(9))
			.contentRetriever((query) -> List.of(Content.from("A help page")))
			.build()).read("acme", "Eve here");
		desk(model).check("English", "Eve here");
		assertThat(queries).containsExactly(new ExampleQuery("Eve here", 12, List.of("acme", "Eve here"), "acme"),
				new ExampleQuery("Eve here", 12, List.of("English", "Eve here"), null));
	}

	@Test
	void textInATemplateIsNotShownItsOwnAnswer() {
		source = (query) -> List.of(new Example<>("Eve here", new Guest("Eve")), ANN);
		ScriptedModel model = new ScriptedModel(EVE);
		desk(model).check("English", "Eve here");
		assertThat(model.texts(0)).startsWith(ANN_SHOWN).hasSize(3);
	}

	@Test
	void oneTenantsReviewNeverReachesAnothersPrompt() {
		ScopedExamples<Object, Guest> scoped = new ScopedExamples<>(ExampleQuery::memoryId);
		scoped.add("acme", ANN);
		source = scoped;
		ScriptedModel model = new ScriptedModel(EVE);
		Chat chat = attach(Starter.builder(Chat.class, model)
			.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(9))
			.build());
		chat.read("acme", "A table for Eve");
		chat.read("bolt", "A table for Eve");
		desk(model).read("A table for Eve");
		scoped.remove("acme", ANN.text());
		chat.read("acme", "A table for Eve");
		assertThat(model.requests()).extracting((request) -> request.toString().contains("Ann"))
			.containsExactly(true, false, false, false);
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void optionalIsShownTheOutputsExamplesAndAListIsNot(CapturedOutput log) {
		ScriptedModel model = new ScriptedModel(EVE, "[" + EVE + "]");
		Containers containers = attach(Starter.builder(Containers.class, model).build());
		containers.maybe("Eve here");
		containers.all("Eve here");
		assertThat(model.texts(0)).containsSequence(ANN_SHOWN).first().asString().contains("Where there is none");
		assertThat(model.texts(1)).hasSize(1);
		assertThat(log).containsOnlyOnce("is not shown the examples of the output 'guest'");
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	@SuppressWarnings("unchecked")
	void logHasNoExampleEvenOneThatIsPassedOver(CapturedOutput log) {
		List<?> examples = List.of(new Example<>("Ann's secret", Map.of("Ann's key", "Ann's value")), ANN);
		source = (query) -> (List<Example<Guest>>) examples;
		LoggingSystem logging = LoggingSystem.get(getClass().getClassLoader());
		logging.setLogLevel("io.github.jsonguardrail", LogLevel.TRACE);
		ScriptedModel model = new ScriptedModel("No.");
		try {
			assertThatThrownBy(() -> desk(model).read("Eve here")).hasMessageNotContaining("Ann");
		}
		finally {
			logging.setLogLevel("io.github.jsonguardrail", null);
		}
		assertThat(model.texts(0)).startsWith(ANN_SHOWN).hasSize(3);
		assertThat(log).contains("An example of the output 'guest' is not shown", "was rejected").doesNotContain("Ann");
	}

	public record Guest(@Verbatim String name) {
	}

	interface Desk {

		Guest read(String text);

		CompletableFuture<Guest> later(String text);

		TypedStream<Guest> typed(String text);

		@JsonGuardrail(name = "guest", type = Guest.class)
		TokenStream tokens(String text);

		@JsonGuardrail(name = "guest", type = Guest.class)
		Flux<String> flux(String text);

		@UserMessage("Read this in {{language}} and find the guest in '{{text}}'.")
		Checked<Guest> check(@V("language") String language, @V("text") @Source String text);

	}

	interface Chat {

		@UserMessage("Find the guest in '{{text}}'.")
		Guest read(@MemoryId String tenant, @V("text") String text);

	}

	interface Containers {

		Optional<Guest> maybe(String text);

		List<Guest> all(String text);

	}

	public interface Host {

		@Agent
		@UserMessage("{{text}}")
		Guest greet(@V("text") String text);

	}

	static class Book {

		final List<String> cancelled = new CopyOnWriteArrayList<>();

		@Tool
		String look() {
			return "Nothing yet";
		}

		@Tool
		void cancel(@Verbatim String name) {
			this.cancelled.add(name);
		}

	}

	static class Examples {

		@Bean
		ExampleSource<Guest> guestExamples() {
			return (query) -> {
				queries.add(query);
				return source.nearest(query);
			};
		}

	}

}
