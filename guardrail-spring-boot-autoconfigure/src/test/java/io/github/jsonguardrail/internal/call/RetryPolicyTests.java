package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.Item;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Each retry setting, in each way of calling.
 */
class RetryPolicyTests {

	private static final String GOOD = "[{\"id\":1}]";

	private static final ChatResponse CUT = ScriptedModel.response(AiMessage.from("[{\"id\":"), FinishReason.LENGTH);

	private final ScriptedModel big = new ScriptedModel("{\"values\":" + GOOD + "}").takingSchemas(true);

	static Stream<Named<Function<Lister, Object>>> ways() {
		return Stream.of(Named.of("blocking", (lister) -> lister.blocking("q")),
				Named.of("future", (lister) -> lister.future("q")),
				Named.of("TypedStream", (lister) -> lister.typed("q")));
	}

	private Object call(Function<Lister, Object> way, AiServices<Lister> builder, String... settings) {
		AtomicReference<Object> outcome = new AtomicReference<>();
		Starter.runner()
			.withPropertyValues("guardrail.outputs.item.type=" + Starter.TYPES + "Item")
			.withPropertyValues(
					Stream.of(settings).map((setting) -> "guardrail.outputs.item." + setting).toArray(String[]::new))
			.withBean("big", ChatModel.class, () -> this.big)
			.withBean("bigStream", StreamingChatModel.class, this.big::streaming)
			.withBean(Lister.class, builder::build)
			.run((context) -> outcome.set(Streams.outcome(way.apply(context.getBean(Lister.class)))));
		return outcome.get();
	}

	private Object call(Function<Lister, Object> way, ScriptedModel model, String... settings) {
		return call(way, Starter.builder(Lister.class, model), settings);
	}

	private static AiServices<Lister> withParameters(ScriptedModel model, int limit) {
		return Starter.builder(Lister.class, model)
			.chatRequestTransformer(
					(request) -> request.toBuilder().modelName("small").topK(3).maxOutputTokens(limit).build());
	}

	private static List<Item> items(int... ids) {
		return IntStream.of(ids).mapToObj(Item::new).toList();
	}

	@ParameterizedTest
	@MethodSource("ways")
	void temperatureHoldsFromTheSecondAttemptOnAcrossToolRounds(Function<Lister, Object> way) {
		ScriptedModel model = new ScriptedModel(ScriptedModel.toolCall("now"), "No.", ScriptedModel.toolCall("now"),
				GOOD);
		call(way, Starter.builder(Lister.class, model).tools(new Clock()), "retry.temperature=0.9");
		assertThat(model.requests()).map(ChatRequest::temperature).containsExactly(null, null, 0.9, 0.9);
	}

	@ParameterizedTest
	@MethodSource("ways")
	void cutReplyIsAskedForAfreshWithTheHigherLimit(Function<Lister, Object> way) {
		ScriptedModel model = new ScriptedModel(CUT, "No.", GOOD);
		assertThat(call(way, withParameters(model, 50), "retry.max-output-tokens=900")).isEqualTo(items(1));
		assertThat(model.requests()).map(ChatRequest::maxOutputTokens).containsExactly(50, 900, 900);
		assertThat(model.texts(1)).isEqualTo(model.texts(0));
	}

	@ParameterizedTest
	@CsvSource({ "50,fail,2", "900,fail,1", "2000,fail,1", "50,reprompt,3" })
	void onTruncationDecidesAtTheHigherLimit(int limit, String onTruncation, int calls) {
		ScriptedModel model = new ScriptedModel(CUT);
		Throwable thrown = catchThrowable(() -> call((lister) -> lister.blocking("q"), withParameters(model, limit),
				"retry.max-output-tokens=900", "on-truncation=" + onTruncation));
		assertThat(Starter.invalidReply(thrown).attempts()).hasSize(calls)
			.allMatch((attempt) -> attempt.problems().get(0).kind() == Problem.Kind.TRUNCATED);
		assertThat(model.requests()).last().extracting(ChatRequest::maxOutputTokens).isEqualTo(Math.max(limit, 900));
	}

	@ParameterizedTest
	@MethodSource("ways")
	void otherModelTakesTheLastAttemptWithARequestOfItsOwn(Function<Lister, Object> way) {
		ScriptedModel model = new ScriptedModel("No.");
		assertThat(call(way, withParameters(model, 50), "retry.model=big,bigStream")).isEqualTo(items(1));
		assertThat(model.requests()).hasSize(2);
		assertThat(this.big.requests()).singleElement().satisfies((request) -> {
			assertThat(request.responseFormat().jsonSchema()).isNotNull();
			assertThat(Stream.of(request.modelName(), request.topK(), request.maxOutputTokens())).containsOnlyNulls();
			assertThat(ScriptedModel.texts(request.messages())).hasSize(3).startsWith("q", "No.");
		});
	}

	@ParameterizedTest
	@MethodSource("ways")
	void otherModelGetsTheHigherLimit(Function<Lister, Object> way) {
		call(way, withParameters(new ScriptedModel("No."), 50), "retry.model=big,bigStream",
				"retry.max-output-tokens=900");
		assertThat(this.big.requests()).map(ChatRequest::maxOutputTokens).containsExactly(900);
	}

	@ParameterizedTest
	@MethodSource("ways")
	void otherModelTakesOverAfterACutAtTheHigherLimit(Function<Lister, Object> way) {
		ScriptedModel model = new ScriptedModel(CUT);
		assertThat(call(way, withParameters(model, 50), "retry.model=big,bigStream", "retry.max-output-tokens=900",
				"max-attempts=5"))
			.isEqualTo(items(1));
		assertThat(model.requests()).map(ChatRequest::maxOutputTokens).containsExactly(50, 900);
		assertThat(ScriptedModel.texts(this.big.requests().get(0).messages())).containsExactly("q");
	}

	@ParameterizedTest
	@CsvSource({ "150,1", "400,2", "9000,4" })
	void streamThatIsStoppedForItsLengthCountsAgainstTheBudget(int budget, int requests) {
		ScriptedModel model = new ScriptedModel("and on ".repeat(200));
		Throwable thrown = catchThrowable(() -> call((lister) -> lister.typed("q"), model, "max-length=800",
				"max-attempts=4", "retry.token-budget=" + budget));
		assertThat(Starter.invalidReply(thrown).attempts()).hasSize(requests);
		assertThat(Starter.invalidReply(thrown).tokenUsage()).isNull();
	}

	@Test
	void otherModelNeverTakesTheFirstAttempt() {
		assertThat(call((lister) -> lister.blocking("q"), new ScriptedModel(GOOD), "retry.model=big,bigStream",
				"max-attempts=1"))
			.isEqualTo(items(1));
		assertThat(this.big.requests()).isEmpty();
	}

	@ParameterizedTest
	@MethodSource("ways")
	void noAttemptStartsOnceTheBudgetIsUsed(Function<Lister, Object> way) {
		ScriptedModel model = new ScriptedModel("No.");
		Throwable thrown = catchThrowable(() -> call(way, model, "retry.token-budget=30", "max-attempts=9"));
		assertThat(thrown).hasMessageContaining("in 2 attempts, which used up its token budget");
		assertThat(Starter.invalidReply(thrown).tokenUsage().totalTokenCount()).isEqualTo(30);
		assertThat(model.requests()).hasSize(2);
	}

	@ParameterizedTest
	@MethodSource("ways")
	void failedElementsAreAskedForAloneAndPutInTheirPlaces(Function<Lister, Object> way) {
		ScriptedModel model = new ScriptedModel("[{\"id\":1},{\"id\":\"x\"},{\"id\":3},{\"no\":4}]",
				"Here: [{\"id\":2},{\"id\":[]}]", "[{\"id\":4}]");
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		assertThat(call(way, Starter.builder(Lister.class, model).chatMemory(memory), "retry.failed-elements=true"))
			.isEqualTo(items(1, 2, 3, 4));
		assertThat(model.texts(1).get(2)).contains("exactly 2 elements: the corrected $[1], $[3]");
		assertThat(model.texts(2).get(1)).isEqualTo("[{\"id\":1},{\"id\":2},{\"id\":3},{\"id\":[]}]");
		assertThat(model.texts(2).get(2)).contains("- $[3].id: ", "exactly 1 element: the corrected $[3]");
		assertThat(ScriptedModel.texts(memory.messages())).containsExactly("q",
				"[{\"id\":1},{\"id\":2},{\"id\":3},{\"id\":4}]");
	}

	@Test
	void answerOfTheWholeLengthReplacesTheListAndAnyOtherIsRejected() {
		String first = "{\"values\":[{\"id\":1},{\"id\":\"x\"},{\"id\":3}]}";
		ScriptedModel model = new ScriptedModel(first, "{\"values\":[{\"id\":7},{\"id\":8}]}",
				"{\"values\":[{\"id\":7},{\"id\":8},{\"id\":9}]}")
			.takingSchemas(true);
		assertThat(call((lister) -> lister.blocking("q"), model, "retry.failed-elements=true"))
			.isEqualTo(items(7, 8, 9));
		assertThat(model.texts(2).get(1)).isEqualTo(first);
		assertThat(model.texts(2).get(2)).contains("the corrected $[1]", "was not such an array");
	}

	@Test
	void cutAnswerIsNeverJoined() {
		ScriptedModel model = new ScriptedModel("[{\"id\":1},{\"id\":\"x\"}]",
				ScriptedModel.response(AiMessage.from("[{\"id\":2}] or rather"), FinishReason.LENGTH));
		assertThat(Starter
			.invalidReply(
					catchThrowable(() -> call((lister) -> lister.blocking("q"), model, "retry.failed-elements=true")))
			.problems()).map(Problem::kind).containsExactly(Problem.Kind.TRUNCATED);
	}

	@ParameterizedTest
	@ValueSource(strings = { "[{\"id\":\"x\"}]", "[{\"id\":1},{\"id\":\"x\"}", "[{\"id\":1},{\"id\":\"x\"},]" })
	void wholeAnswerIsAskedForUnlessOnlySomeElementsFail(String reply) {
		ScriptedModel model = new ScriptedModel(reply, GOOD);
		assertThat(call((lister) -> lister.blocking("q"), model, "retry.failed-elements=true")).isEqualTo(items(1));
		assertThat(model.texts(1).get(2)).doesNotContain("corrected");
	}

	@Test
	void joinedListIsCheckedWhole() {
		ScriptedModel model = new ScriptedModel("[{\"id\":1},{\"id\":\"x\"}]", "[{\"id\":-1}]",
				"[{\"id\":1},{\"id\":2},{\"id\":3}]");
		JsonExtractorOutputGuardrail<Item[]> guardrail = JsonExtractorOutputGuardrail.builder(Item[].class)
			.retryFailedElements(true)
			.rule((all, context) -> {
				if (all[0].id() == Math.abs(all[1].id())) {
					context.reject("", "no repeats");
				}
			})
			.build();
		assertThat(guardrail.chat(model, "q")).containsExactlyElementsOf(items(1, 2, 3));
		assertThat(model.texts(2).get(2)).contains("no repeats").doesNotContain("corrected");
	}

	static class Clock {

		@Tool
		public String now() {
			return "noon";
		}

	}

	interface Lister {

		List<Item> blocking(String text);

		CompletableFuture<List<Item>> future(String text);

		TypedStream<List<Item>> typed(String text);

	}

}
