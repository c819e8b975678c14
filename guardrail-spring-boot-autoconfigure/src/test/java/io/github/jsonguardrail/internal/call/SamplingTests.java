package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.Item;
import io.github.jsonguardrail.support.Types.Order;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

/** {@code review.samples}, in each way of calling. */
class SamplingTests {

	private static final String GOOD = "{\"id\":1,\"items\":[{\"id\":2},{\"id\":3}]}";

	private static final String REORDERED = "Sure: {\"items\":[{\"id\":3},{\"id\":2}],\"id\":1}";

	private static final String OTHER = "{\"id\":1,\"items\":[{\"id\":4},{\"id\":2}]}";

	private static final Order ORDER = new Order(1, List.of(new Item(2), new Item(3)));

	private static final String THREE = "guardrail.defaults.review.samples=3";

	private final AtomicInteger toolRuns = new AtomicInteger();

	static Stream<Named<Function<Orders, Object>>> checkedWays() {
		return Stream.of(Named.of("blocking", (orders) -> orders.checked("q")),
				Named.of("future", (orders) -> orders.checkedFuture("q")),
				Named.of("TypedStream", (orders) -> orders.checkedStream("q")));
	}

	static Stream<Named<Function<Orders, Object>>> bareWays() {
		return Stream.of(Named.of("blocking", (orders) -> orders.bare("q")),
				Named.of("TokenStream", (orders) -> orders.tokens("q")),
				Named.of("Publisher", (orders) -> orders.publisher("q")));
	}

	private Object call(Function<Orders, Object> way, ScriptedModel model, String... properties) {
		return Streams.outcome(way.apply(Starter.guard(
				Starter.builder(Orders.class, model).tools(this).executeToolsConcurrently(Runnable::run), properties)));
	}

	@Tool
	public String now() {
		return "noon " + this.toolRuns.incrementAndGet();
	}

	@ParameterizedTest
	@MethodSource("checkedWays")
	void sameRequestIsSentWithoutToolsUntilThereAreEnoughSamples(Function<Orders, Object> way) {
		ScriptedModel model = new ScriptedModel(ScriptedModel.toolCall("now"), GOOD, REORDERED);
		Checked<?> checked = (Checked<?>) call(way, model, THREE, "guardrail.defaults.review.temperature=0.8");
		assertThat(checked.value()).isEqualTo(ORDER);
		assertThat(checked.doubts()).isEmpty();
		assertThat(model.requests()).map(ChatRequest::temperature, (request) -> request.toolSpecifications().size())
			.containsExactly(tuple(null, 1), tuple(null, 1), tuple(0.8, 0), tuple(0.8, 0));
		assertThat(model.requests().get(3).messages()).isEqualTo(model.requests().get(1).messages());
	}

	@ParameterizedTest
	@MethodSource("checkedWays")
	void firstSampleThatDiffersMarksItsPathsAndIsTheLast(Function<Orders, Object> way) {
		ScriptedModel model = new ScriptedModel(GOOD, OTHER, GOOD);
		Checked<?> checked = (Checked<?>) call(way, model, THREE);
		assertThat(checked.value()).isEqualTo(ORDER);
		assertThat(checked.doubts()).containsExactly(
				new Problem("$.items[1].id", Problem.Kind.DISAGREEMENT, "when asked again, the model gave 4 here"));
		assertThat(model.requests()).hasSize(2);
	}

	@ParameterizedTest
	@MethodSource("checkedWays")
	void sampleThatIsNotHadDoesNotPassForAgreement(Function<Orders, Object> way) {
		Map<Object, String> reasons = Map.of("No.", "no valid answer", new RateLimitException("secret"),
				"the request failed", ScriptedModel.toolCall("now"), "no valid answer", "x".repeat(200),
				"no valid answer");
		reasons.forEach((sample, reason) -> {
			ScriptedModel model = new ScriptedModel(GOOD, GOOD, sample);
			Checked<?> checked = (Checked<?>) call(way, model, THREE, "guardrail.defaults.max-length=100");
			assertThat(checked.value()).isEqualTo(ORDER);
			assertThat(checked.doubts()).singleElement()
				.matches((doubt) -> doubt.kind() == Problem.Kind.DISAGREEMENT)
				.asString()
				.startsWith("$: ")
				.contains(reason)
				.doesNotContain("secret");
			assertThat(model.requests()).hasSize(3);
		});
		assertThat(this.toolRuns).hasValue(0);
	}

	@ParameterizedTest
	@MethodSource("checkedWays")
	void sampleThatTheBudgetPreventsIsADoubt(Function<Orders, Object> way) {
		ScriptedModel model = new ScriptedModel(GOOD);
		assertThat(((Checked<?>) call(way, model, THREE, "guardrail.defaults.retry.token-budget=30")).doubts())
			.map(Problem::toString)
			.containsExactly(
					"$: the model was to confirm this answer by giving it again, but the limit on the cost of this call was reached");
		assertThat(model.requests()).hasSize(2);
	}

	@ParameterizedTest
	@MethodSource("bareWays")
	void bareValueIsDeliveredOnlyWhereAllSamplesAgree(Function<Orders, Object> way) {
		assertThat(call(way, new ScriptedModel(GOOD, REORDERED), THREE)).isIn(ORDER, GOOD);
		for (Object sample : List.of(OTHER, "No.", ScriptedModel.toolCall("now"))) {
			Throwable thrown = catchThrowable(() -> call(way, new ScriptedModel(GOOD, sample), THREE));
			assertThat(thrown).hasMessageContaining("another sample did not confirm the answer");
			assertThat(Starter.invalidReply(thrown).problems()).map(Problem::kind)
				.containsExactly(Problem.Kind.DISAGREEMENT);
			assertThat(Starter.invalidReply(thrown).tokenUsage().totalTokenCount()).isEqualTo(30);
		}
		assertThat(catchThrowable(() -> call(way, new ScriptedModel(GOOD, new RateLimitException("no")), THREE)))
			.isInstanceOf(RateLimitException.class);
		assertThat(this.toolRuns).hasValue(0);
	}

	@Test
	void samplesCountInTheUsageAndNeverReachMemory() {
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		Result<Checked<Order>> result = Starter
			.guard(Starter.builder(Orders.class, new ScriptedModel("No.", GOOD, REORDERED, OTHER)).chatMemory(memory),
					THREE)
			.checked("q");
		assertThat(result.tokenUsage().totalTokenCount()).isEqualTo(60);
		assertThat(ScriptedModel.texts(memory.messages())).containsExactly("q", GOOD);
	}

	@Test
	void samplesAreNotPreviewed() {
		List<Object> events = new CopyOnWriteArrayList<>();
		Streams.outcome(Starter.guard(Orders.class, new ScriptedModel(GOOD, "{\"id\":9}"), THREE)
			.checkedStream("q")
			.onPreview((preview) -> events.add(preview.value()))
			.onRetry(events::add));
		assertThat(events).hasOnlyElementsOfType(Order.class).endsWith(ORDER);
	}

	@Test
	void sampleOfAJoinedListAsksForAllOfIt() {
		ScriptedModel model = new ScriptedModel("[1,\"x\"]", "[2]", "[7,2]");
		Checked<int[]> checked = JsonExtractorOutputGuardrail.builder(int[].class)
			.retryFailedElements(true)
			.reviewSamples(2)
			.build()
			.check(model, "q");
		assertThat(checked.value()).containsExactly(1, 2);
		assertThat(checked.doubts()).map(Problem::path).containsExactly("$[0]");
		assertThat(model.texts(2)).isEqualTo(model.texts(0));
	}

	@Test
	void cancellingDuringASampleStopsIt() {
		CompletableFuture<ChatResponse> inFlight = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel(GOOD, inFlight);
		CompletableFuture<Checked<Order>> future = Starter.guard(Orders.class, model, THREE).checkedFuture("q");
		await().until(() -> model.requests().size() == 2);
		future.cancel(true);
		await().until(inFlight::isCancelled);
	}

	@JsonGuardrail
	interface Orders {

		Order bare(String text);

		Result<Checked<Order>> checked(String text);

		CompletableFuture<Checked<Order>> checkedFuture(String text);

		TypedStream<Checked<Order>> checkedStream(String text);

		@JsonGuardrail(type = Order.class)
		TokenStream tokens(String text);

		@JsonGuardrail(type = Order.class)
		Flow.Publisher<String> publisher(String text);

	}

}
