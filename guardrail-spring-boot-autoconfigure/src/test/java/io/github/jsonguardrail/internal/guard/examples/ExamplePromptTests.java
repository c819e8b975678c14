package io.github.jsonguardrail.internal.guard.examples;

import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail.Builder;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.ScriptedModel;
import jakarta.validation.constraints.Future;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

/** Tests how examples and the format stand in a request. */
class ExamplePromptTests {

	private static final String LEAD_IN = "Answer in this JSON format:\n";

	private static final Type GUESTS = new TypeReference<List<Guest>>() {
	}.getType();

	private static final Type MAYBE_GUEST = new TypeReference<Optional<Guest>>() {
	}.getType();

	private static final Guest ANN = new Guest("Ann");

	private static Builder<Object> showing(Type type, Object... truths) {
		return JsonExtractorOutputGuardrail.builder(type)
			.addModule(new JavaTimeModule())
			.maxAttempts(1)
			.examples(Stream.of(truths).map((truth) -> new Example<>("About " + truth, truth)).toList());
	}

	private static List<String> prompt(Builder<?> builder, ChatRequest request, boolean takesSchemas) {
		ScriptedModel model = new ScriptedModel("").takingSchemas(takesSchemas);
		JsonExtractorOutputGuardrail<?> guardrail = builder.build();
		assertThat(catchThrowable(() -> guardrail.chat(model, request))).hasMessageContaining("Invalid JSON");
		return model.texts(0);
	}

	private static List<String> prompt(Builder<?> builder) {
		return prompt(builder, Calls.request(null), false);
	}

	@Test
	void examplesAreEarlierTurnsWithTheNearestLast() {
		ScriptedModel model = new ScriptedModel("{\"name\":\"Eve\"}");
		JsonExtractorOutputGuardrail.builder(Guest.class)
			.examples(List.of(new Example<>("A table for Ann", ANN), new Example<>("{{it}} is Bo", new Guest("Bo"))))
			.build()
			.chat(model, "A table for Eve");
		assertThat(model.requests().get(0).messages()).containsExactly(UserMessage.from("{{it}} is Bo"),
				AiMessage.from("{\"name\":\"Bo\"}"), UserMessage.from("A table for Ann"),
				AiMessage.from("{\"name\":\"Ann\"}"), UserMessage.from("A table for Eve"));
	}

	@Test
	void outlineJoinsTheSystemMessageAndExamplesGoBeforeTheConversation() {
		ChatRequest request = ChatRequest.builder()
			.messages(SystemMessage.from("Be exact."), UserMessage.from("Hi"), AiMessage.from("Hello"),
					UserMessage.from("Read it."))
			.build();
		assertThat(prompt(showing(Ticket.class, new Ticket(Urgency.LOW)), request, false)).containsExactly(
				"Be exact.\n\n" + LEAD_IN + "{\n  \"urgency\": <\"LOW\" or \"HIGH\">\n}", "About Ticket[urgency=LOW]",
				"{\"urgency\":\"LOW\"}", "Hi", "Hello", "Read it.");
	}

	static Stream<Arguments> outlines() {
		return Stream.of(arguments(false, Guest.class, List.of(ANN)),
				arguments(false, Quoted.class, List.of(new Quoted(null, 2))),
				arguments(true, Quoted.class, List.of(new Quoted("a", null))),
				arguments(false, Ticket.class, List.of(new Ticket(Urgency.LOW), new Ticket(Urgency.HIGH))),
				arguments(true, Ticket.class, List.of(new Ticket(Urgency.LOW))),
				arguments(false, Party.class, List.of(new Party(List.of(), null), new Party(List.of(ANN), ANN))),
				arguments(true, Party.class, List.of(new Party(List.of(), ANN))),
				arguments(true, Party.class, List.of(new Party(List.of(ANN), null))),
				arguments(false, Stock.class, List.of(new Stock(Map.of("nails", 3)))),
				arguments(true, Stock.class, List.of(new Stock(Map.of()))),
				arguments(true, Described.class, List.of(new Described("a"))),
				arguments(true, Limited.class, List.of(new Limited("a"))),
				arguments(true, Dated.class, List.of(new Dated(LocalDate.of(2020, 1, 2)))),
				arguments(true, MAYBE_GUEST, List.of(Optional.of(ANN))));
	}

	@ParameterizedTest
	@MethodSource("outlines")
	void outlineIsGivenOnlyWhereTheExamplesDoNotTellAllOfIt(boolean given, Type type, List<?> truths) {
		List<String> prompt = prompt(showing(type, truths.toArray()));
		assertThat(prompt).hasSize(2 * truths.size() + (given ? 2 : 1)).endsWith("Read it.");
		assertThat(prompt.get(0)).startsWith(given ? LEAD_IN : "About ");
	}

	@Test
	void requestWithNoExampleIsAsWithoutTheSetting() {
		assertThat(prompt(showing(Guest.class)))
			.isEqualTo(prompt(JsonExtractorOutputGuardrail.builder(Guest.class).maxAttempts(1)));
	}

	@Test
	void truthIsInTheEnvelopeThatTheRequestAsksFor() {
		String guests = "[{\"name\":\"Ann\"}]";
		assertThat(prompt(showing(GUESTS, List.of(ANN)))).contains(guests);
		assertThat(prompt(showing(GUESTS, List.of(ANN)), Calls.request(null), true))
			.containsExactly("About [Guest[name=Ann]]", "{\"values\":" + guests + "}", "Read it.");
		assertThat(prompt(showing(Urgency.class, Urgency.LOW))).contains("{\"value\":\"LOW\"}");
		assertThat(prompt(showing(MAYBE_GUEST, Optional.empty()))).contains("null");
		assertThat(prompt(showing(MAYBE_GUEST, Optional.empty()), Calls.ENVELOPED, false)).contains("{\"value\":null}");
	}

	@Test
	void jsonModeGetsTheWordThatOpenAiRequires() {
		assertThat(prompt(showing(Guest.class, ANN), Calls.ENVELOPED, false)).startsWith("Answer in JSON.");
	}

	@Test
	void repromptKeepsTheExamplesAndShowsTheFormat() {
		ScriptedModel model = new ScriptedModel("No.", "{\"name\":\"Eve\"}");
		showing(Guest.class, ANN).maxAttempts(2).build().chat(model, "Eve");
		assertThat(model.texts(1)).startsWith("About Guest[name=Ann]", "{\"name\":\"Ann\"}", "Eve", "No.").hasSize(5);
		assertThat(model.texts(1).get(4)).contains("\"name\": <string>");
	}

	@Test
	void truthIsWrittenAsTheGuardrailReadsIt() {
		Payment payment = new Payment(new BigDecimal("1250.50"), LocalDate.of(2020, 1, 2), Urgency.HIGH, "Zoë");
		String json = "{\"amount\":1250.50,\"due_on\":\"2020-01-02\",\"urgency\":\"HIGH\",\"payer\":\"Zoë\"}";
		assertThat(prompt(showing(Payment.class, payment))).contains(json);
		assertThat(showing(Payment.class).build().checkReply(json, "Pay").value()).isEqualTo(payment);
	}

	@Test
	void truthOfAnotherFormFailsTheBuild() {
		assertThatIllegalArgumentException().isThrownBy(showing(Quoted.class, new Quoted("a", 1), List.of("x"))::build)
			.withMessageStartingWith("The example at index 1: its truth is no valid Quoted");
	}

	@Test
	void exampleThatDoesNotFitTheRequestsOwnSchemaIsLeftOut() {
		JsonSchema schema = JsonSchema.builder()
			.name("count")
			.rootElement(JsonObjectSchema.builder().addIntegerProperty("count").required("count").build())
			.build();
		ChatRequest request = Calls
			.request(ResponseFormat.builder().type(ResponseFormatType.JSON).jsonSchema(schema).build());
		JsonNodeFactory nodes = JsonNodeFactory.instance;
		assertThat(prompt(
				showing(JsonNode.class, nodes.objectNode().put("count", 2), nodes.objectNode().put("name", "Ann")),
				request, false))
			.containsExactly("About {\"count\":2}", "{\"count\":2}", "Read it.");
	}

	enum Urgency {

		LOW, HIGH

	}

	record Guest(String name) {
	}

	record Ticket(Urgency urgency) {
	}

	record Quoted(@Verbatim @Nullable String name, @Nullable Integer seats) {
	}

	record Party(List<Guest> guests, @Nullable Guest host) {
	}

	record Stock(Map<String, Integer> counts) {
	}

	record Described(@Description("the family name") String name) {
	}

	record Limited(@Size(max = 3) String name) {
	}

	/** A truth stays an example after its day has passed. */
	record Dated(@Future LocalDate day) {
	}

	record Payment(BigDecimal amount, @JsonProperty("due_on") LocalDate due, Urgency urgency, String payer) {

		public boolean isLarge() {
			return this.amount.intValue() > 1000;
		}

	}

}
