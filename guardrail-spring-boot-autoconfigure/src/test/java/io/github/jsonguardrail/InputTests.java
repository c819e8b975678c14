package io.github.jsonguardrail;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.guardrail.InputGuardrail;
import dev.langchain4j.guardrail.InputGuardrailResult;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.input.PromptTemplate;
import dev.langchain4j.model.input.structured.StructuredPrompt;
import dev.langchain4j.rag.DefaultRetrievalAugmentor;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.injector.DefaultContentInjector;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import jakarta.validation.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tests what counts as input for {@link Verbatim}. Each origin has an id of its own, and
 * the model quotes them all.
 */
class InputTests {

	private static final String SYSTEM = "Our test order is SYSTEM-1.";

	private static final String TEMPLATE = "An order looks like TEMPLATE-1. {{mail}} Note: {{note}}";

	private static final List<String> IDS = List.of("MAIL-1", "NOTE-1", "RESULT-1", "RETRIEVED-1", "EARLIER-1",
			"EARLIER-RESULT-2", "EARLIER-RETRIEVED-2", "TEMPLATE-2", "TEMPLATE-1", "SYSTEM-1", "MODEL-1", "MEMORY-1");

	private final Orders orders = new Orders();

	private static String quoting(List<String> ids) {
		return ids.stream().collect(Collectors.joining("\",\"", "{\"ids\":[\"", "\"]}"));
	}

	private static AiMessage calls(String tool, String... ids) {
		return AiMessage.from(Stream.of(ids)
			.map((id) -> ToolExecutionRequest.builder()
				.id(tool + id)
				.name(tool)
				.arguments("{\"id\":\"" + id + "\"}")
				.build())
			.toList());
	}

	private static List<String> found(Checked<Ids> answer) {
		return answer.evidence().stream().map((found) -> found.source().substring(found.start(), found.end())).toList();
	}

	/** Returns a desk whose memory is stored as JSON, as a database would store it. */
	private Desk customDesk(int window, UnaryOperator<AiServices<Desk>> customizer, Object... replies) {
		InMemoryChatMemoryStore store = new InMemoryChatMemoryStore() {
			@Override
			public void updateMessages(Object id, List<ChatMessage> messages) {
				super.updateMessages(id,
						ChatMessageDeserializer.messagesFromJson(ChatMessageSerializer.messagesToJson(messages)));
			}
		};
		AiServices<Desk> builder = Starter.builder(Desk.class, new ScriptedModel(replies))
			.tools(this.orders)
			.toolExecutionErrorHandler((error, context) -> ToolErrorHandlerResult.text(error.getMessage()))
			.chatMemoryProvider(
					(id) -> MessageWindowChatMemory.builder().maxMessages(window).chatMemoryStore(store).build());
		return Starter.guard(customizer.apply(builder), "guardrail.tools.enabled=true");
	}

	private Desk desk(Object... replies) {
		return customDesk(100, UnaryOperator.identity(), replies);
	}

	/** Returns a desk that has had one turn, and that retrieves a page for each. */
	private Desk secondTurn(Object... replies) {
		List<Object> script = new ArrayList<>(
				List.of(calls("describe", "earlier"), "Is it MODEL-1?", calls("describe", "now")));
		script.addAll(List.of(replies));
		Desk desk = customDesk(100,
				(builder) -> builder.contentRetriever((query) -> List.of(Content
					.from(query.text().contains("EARLIER") ? "See EARLIER-RETRIEVED-2" : "See RETRIEVED-1"))),
				script.toArray());
		desk.greet("EARLIER-1");
		return desk;
	}

	private List<String> refunded(Consumer<Desk> call) {
		call.accept(secondTurn(calls("refund", IDS.toArray(String[]::new)), quoting(List.of("MAIL-1"))));
		return this.orders.refunded;
	}

	@Test
	void answerQuotesThisCallsArgumentsResultsAndSegments() {
		assertThat(found(secondTurn(quoting(IDS)).read("MAIL-1", "NOTE-1"))).containsExactly("MAIL-1", "NOTE-1",
				"RESULT-1", "RETRIEVED-1");
	}

	@Test
	void streamedAnswerQuotesTheSame() throws Exception {
		assertThat(found(secondTurn(quoting(IDS)).stream("MAIL-1", "NOTE-1").start().get())).containsExactly("MAIL-1",
				"NOTE-1", "RESULT-1", "RETRIEVED-1");
	}

	@Test
	void answerWithAMemoryIdAlsoQuotesEarlierTurns() {
		assertThat(found(secondTurn(quoting(IDS)).remember("MEMORY-1", "MAIL-1", "NOTE-1"))).containsExactly("MAIL-1",
				"NOTE-1", "RESULT-1", "RETRIEVED-1", "EARLIER-1", "EARLIER-RESULT-2", "EARLIER-RETRIEVED-2");
	}

	@Test
	void answerWithASourceQuotesOnlyThatAndThisCallsResults() {
		assertThat(found(secondTurn(quoting(IDS)).readSource("MEMORY-1", "MAIL-1", "NOTE-1"))).containsExactly("MAIL-1",
				"RESULT-1");
	}

	@Test
	void toolQuotesArgumentsResultsAndEarlierTurnsButNothingRetrieved() {
		assertThat(refunded((desk) -> desk.read("MAIL-1", "NOTE-1"))).containsExactly("MAIL-1", "NOTE-1", "RESULT-1",
				"EARLIER-1", "EARLIER-RESULT-2");
	}

	@Test
	void toolOfAMethodWithASourceQuotesNoOtherArgument() {
		assertThat(refunded((desk) -> desk.readSource("MEMORY-1", "MAIL-1", "NOTE-1"))).containsExactly("MAIL-1",
				"RESULT-1", "EARLIER-1", "EARLIER-RESULT-2");
	}

	@ParameterizedTest
	@ValueSource(
			strings = { "Pages: {{contents}}\nQuestion: {{userMessage}}", "{{userMessage}} (as I-7) {{contents}}" })
	void segmentsOfAnInjectorOfTheUsersAreNoSourceForALaterTool(String template) {
		DefaultRetrievalAugmentor augmentor = DefaultRetrievalAugmentor.builder()
			.contentRetriever((query) -> query.text().contains("A-17") ? List.of(Content.from("Question: is H-1 late?"))
					: List.of())
			.contentInjector(new DefaultContentInjector(PromptTemplate.from(template)))
			.build();
		Desk desk = customDesk(100, (builder) -> builder.retrievalAugmentor(augmentor), "Sorry",
				calls("refund", "H-1", "I-7", "A-17"), "Done");
		desk.chat("A-17 broke");
		desk.chat("Refund it");
		assertThat(this.orders.refunded).containsExactly("A-17");
	}

	@Test
	void templatesOfResourcesAndStructuredPromptsAreKnownInLaterTurns() {
		Desk desk = desk("Sorry", "Sorry", calls("refund", "R-55", "S-66", "A-17", "B-2"), "Done");
		desk.fromResource("A-17");
		desk.complain(new Complaint("B-2"));
		desk.chat("Refund both");
		assertThat(this.orders.refunded).containsExactly("A-17", "B-2");
	}

	@Test
	void templateThatFitsAnEarlierTurnByChanceDoesNotCutIt() {
		Desk desk = desk("Sorry", calls("refund", "17", "A-17"), "Done");
		desk.chat("A-17 broke");
		desk.joined("Refund", "it");
		assertThat(this.orders.refunded).containsExactly("A-17");
	}

	@Test
	void argumentOfAnyTypeCountsIfItReachesThePrompt() {
		Desk desk = desk(quoting(List.of("4711", "L-1", "M-1", "O-1", "Y-1", "U-1")));
		assertThat(found(desk.any(4711, List.of("L-1"), Map.of("k", "M-1"), new Order("O-1"), "Y-1", "U-1")))
			.containsExactly("4711", "L-1", "M-1", "O-1", "Y-1");
	}

	@Test
	void structuredPromptsValuesCountAndItsWordsDoNot() {
		desk(calls("refund", "S-66", "B-2"), "Done").complain(new Complaint("B-2"));
		assertThat(this.orders.refunded).containsExactly("B-2");
	}

	@Test
	void argumentThatAnInputGuardrailRewroteCountsAsTheModelSawIt() {
		InputGuardrail masking = new InputGuardrail() {
			@Override
			public InputGuardrailResult validate(dev.langchain4j.data.message.UserMessage message) {
				return successWith(message.singleText().replace("SECRET-1", "MASK-1"));
			}
		};
		Desk desk = customDesk(100, (builder) -> builder.inputGuardrails(masking),
				quoting(List.of("SECRET-1", "MASK-1", "A-17", "TEMPLATE-1")));
		assertThat(found(desk.read("A-17 was paid by SECRET-1", "none"))).containsExactly("MASK-1", "A-17");
	}

	@ParameterizedTest
	@ValueSource(strings = { "lookUp", "fail" })
	void resultIsNoSourceForWhatTheModelPassedToItsCall(String tool) {
		Desk desk = desk(calls(tool, "Z-99"), calls("refund", "Z-99", "Z-98"), quoting(List.of("Z-99", "Z-98")));
		assertThat(found(desk.read("My order broke", "none"))).containsExactly("Z-98");
		assertThat(this.orders.refunded).containsExactly("Z-98");
	}

	@Test
	void echoStaysNoSourceInALaterTurn() {
		Desk desk = desk(calls("lookUp", "Z-99"), "Which?", calls("refund", "Z-99", "Z-98"), "Done");
		desk.chat("My order broke");
		desk.chat("The one that you found");
		assertThat(this.orders.refunded).containsExactly("Z-98");
	}

	@Test
	void resultsOfCallsWithoutIdsAreMatchedByTheirPlace() {
		AiMessage lookUps = AiMessage.from(calls("lookUp", "Y-1", "Y-2").toolExecutionRequests()
			.stream()
			.map((call) -> call.toBuilder().id(null).build())
			.toList());
		assertThat(found(desk(lookUps, quoting(List.of("Y-1", "Y-2", "Z-98"))).read("Which?", "none")))
			.containsExactly("Z-98");
	}

	@Test
	void wordsOfARejectionAreNoSource() {
		desk(calls("refund", "much too long to be the id of an order"), calls("refund", "E-30"), "Done").chat("Refund");
		assertThat(this.orders.refunded).isEmpty();
	}

	@Test
	void questionAndResultsStaySourcesAfterTheWindowHasDroppedThem() {
		Desk desk = customDesk(3, UnaryOperator.identity(), calls("describe", "now"), calls("lookUp", "a"),
				calls("lookUp", "b"), calls("refund", "MAIL-1"), quoting(List.of("MAIL-1", "RESULT-1")));
		assertThat(found(desk.read("MAIL-1", "none"))).containsExactly("MAIL-1", "RESULT-1");
		assertThat(this.orders.refunded).containsExactly("MAIL-1");
	}

	@Test
	void callsLateInALongBatchAreJudgedAsTheFirstAre() {
		List<String> known = IntStream.range(0, 300).mapToObj((i) -> "K-" + i).toList();
		String phrase = "the red" + " ".repeat(400) + "lamp";
		desk(calls("refund", known.toArray(String[]::new)), calls("lookUp", "Z-99"),
				calls("refund", "Z-99", "Z-98", "K-300", "K-2", "the red lamp"), "Done")
			.chat(String.join(", ", known) + " and " + phrase);
		assertThat(this.orders.refunded).startsWith(known.toArray(String[]::new))
			.hasSize(303)
			.endsWith("Z-98", "K-2", "the red lamp");
	}

	@Test
	void sourceThatIsAnImageGivesADoubtWithNoReprompt() {
		ScriptedModel model = new ScriptedModel(quoting(List.of("A-17")));
		Checked<Ids> answer = Starter.guard(Starter.builder(Scanner.class, model))
			.scan("Read this", ImageContent.from("AAAA", "image/png"));
		assertThat(answer.needsReview()).isTrue();
		assertThat(model.requests()).hasSize(1);
	}

	@Test
	void onAPlainModelTheUserMessagesAreTheArguments() {
		ChatRequest request = ChatRequest.builder()
			.messages(dev.langchain4j.data.message.SystemMessage.from(SYSTEM),
					dev.langchain4j.data.message.UserMessage.from("EARLIER-1"), AiMessage.from("MODEL-1"),
					dev.langchain4j.data.message.UserMessage.from("MAIL-1"))
			.build();
		Checked<Ids> answer = JsonExtractorOutputGuardrail.builder(Ids.class)
			.build()
			.check(new ScriptedModel(quoting(IDS)), request);
		assertThat(found(answer)).containsExactly("MAIL-1", "EARLIER-1");
	}

	@JsonGuardrail
	record Ids(@Verbatim List<String> ids) {
	}

	record Order(String id) {
	}

	@StructuredPrompt("A complaint, such as S-66, about {{order}}")
	record Complaint(String order) {
	}

	@SystemMessage(SYSTEM)
	interface Desk {

		String chat(String message);

		@UserMessage("A customer, not TEMPLATE-2, writes: {{it}}")
		String greet(String message);

		@UserMessage(fromResource = "order-template.txt")
		String fromResource(@V("mail") String mail);

		String complain(Complaint complaint);

		@UserMessage("{{a}}-{{b}}")
		String joined(@V("a") String a, @V("b") String b);

		@UserMessage(TEMPLATE)
		Checked<Ids> read(@V("mail") String mail, @V("note") String note);

		@UserMessage(TEMPLATE)
		TypedStream<Checked<Ids>> stream(@V("mail") String mail, @V("note") String note);

		@UserMessage(TEMPLATE + " Conversations look like MEMORY-1.")
		Checked<Ids> remember(@MemoryId String id, @V("mail") String mail, @V("note") String note);

		@UserMessage(TEMPLATE)
		Checked<Ids> readSource(@MemoryId String id, @Source @V("mail") String mail, @V("note") String note);

		@SystemMessage("The customer is {{customer}}")
		@UserMessage("{{number}} {{list}} {{map}} {{order}}")
		Checked<Ids> any(@V("number") int number, @V("list") List<String> list, @V("map") Map<String, String> map,
				@V("order") Order order, @V("customer") String customer, @V("unused") String unused);

	}

	interface Scanner {

		Checked<Ids> scan(@UserMessage String instruction, @Source @UserMessage ImageContent image);

	}

	static class Orders {

		final List<String> refunded = new ArrayList<>();

		@Tool
		String describe(String id) {
			return id.equals("now") ? "It is RESULT-1" : "It is EARLIER-RESULT-2";
		}

		@Tool
		String lookUp(String id) {
			return "No order " + id + ". Did you mean Z-98?";
		}

		@Tool
		String fail(String id) {
			throw new IllegalArgumentException(lookUp(id));
		}

		@Tool
		void refund(@Verbatim @Size(max = 30, message = "must be like E-30") String id) {
			this.refunded.add(id);
		}

	}

}
