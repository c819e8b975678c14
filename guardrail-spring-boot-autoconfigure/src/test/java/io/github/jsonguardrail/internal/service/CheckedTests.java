package io.github.jsonguardrail.internal.service;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.internal.JsonParsingUtils;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

/** A {@link Checked} of each kind of type, in each way of calling. */
class CheckedTests {

	private static final String TEXT = "From Oslo to Bergen";

	private static final String GOOD = trip("Oslo", "Bergen");

	private static String trip(String from, String to) {
		return "{\"from\":\"%s\",\"to\":\"%s\"}".formatted(from, to);
	}

	static Stream<Named<Function<Reader, Object>>> ways() {
		return Stream.of(Named.of("blocking", (reader) -> reader.blocking(TEXT)),
				Named.of("Result", (reader) -> reader.result(TEXT)),
				Named.of("future", (reader) -> reader.future(TEXT)),
				Named.of("future of Result", (reader) -> reader.futureResult(TEXT)),
				Named.of("TypedStream", (reader) -> reader.typed(TEXT)));
	}

	private static Checked<?> call(Function<Reader, Object> way, ScriptedModel model, String... properties) {
		return (Checked<?>) Streams.outcome(way.apply(Starter.guard(Reader.class, model, properties)));
	}

	@ParameterizedTest
	@MethodSource("ways")
	void sureAnswerHasEvidenceAndNoDoubt(Function<Reader, Object> way) {
		ScriptedModel model = new ScriptedModel("Sure: " + GOOD);
		Checked<?> checked = call(way, model);
		assertThat(checked.value()).isEqualTo(new Trip("Oslo", "Bergen"));
		assertThat(checked.needsReview()).isFalse();
		assertThat(checked.evidence()).containsExactly(new Evidence("$.from", TEXT, 5, 9),
				new Evidence("$.to", TEXT, 13, 19));
		assertThat(model.texts(0).get(0)).contains("\"from\"").doesNotContain("doubts");
	}

	@ParameterizedTest
	@MethodSource("ways")
	void replyWithFewestUngroundedValuesIsDeliveredWhenAttemptsRunOut(Function<Reader, Object> way) {
		ScriptedModel model = new ScriptedModel(trip("Rome", "Paris"), trip("Oslo", "Paris"), trip("Rome", "Bergen"),
				"No.");
		Checked<?> checked = call(way, model, "guardrail.defaults.max-attempts=4");
		assertThat(checked.value()).isEqualTo(new Trip("Oslo", "Paris"));
		assertThat(checked.doubts()).map(Problem::path, Problem::kind)
			.containsExactly(tuple("$.to", Problem.Kind.CONSTRAINT));
		assertThat(checked.evidence()).map(Evidence::path).containsExactly("$.from");
		assertThat(model.requests()).hasSize(4);
	}

	@ParameterizedTest
	@MethodSource("ways")
	void replyThatFailsAnythingElseIsNeverDelivered(Function<Reader, Object> way) {
		assertThat(
				Starter.invalidReply(catchThrowable(() -> call(way, new ScriptedModel(trip("Rome", ""))))).attempts())
			.hasSize(3);
	}

	@Test
	void doubtfulReplyReachesMemoryWithTheUsageOfAllAttempts() {
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		ScriptedModel model = new ScriptedModel("Here: " + trip("Oslo", "Paris"), ScriptedModel.toolCall("lookUp"),
				ScriptedModel.response(AiMessage.from("{\"from\":"), FinishReason.LENGTH));
		Result<Checked<Trip>> result = Starter
			.guard(Starter.builder(Reader.class, model).chatMemory(memory).tools(new Atlas()))
			.result(TEXT);
		assertThat(result.content().doubts()).map(Problem::path).containsExactly("$.to");
		assertThat(result.tokenUsage().totalTokenCount()).isEqualTo(45);
		assertThat(result.finishReason()).isEqualTo(FinishReason.STOP);
		assertThat(ScriptedModel.texts(memory.messages())).last().isEqualTo(trip("Oslo", "Paris"));
	}

	@Test
	void longListsAreComparedByAllTheirUngroundedValues() {
		Function<Integer, String> invented = (
				count) -> IntStream.range(0, count).mapToObj((i) -> "\"x" + i + "\"").toList().toString();
		Checked<List<String>> checked = Starter
			.guard(Reader.class, new ScriptedModel(invented.apply(40), invented.apply(25), invented.apply(30)))
			.words(TEXT);
		assertThat(checked.value()).hasSize(25);
		assertThat(checked.doubts()).hasSize(26).last().extracting(Problem::path).isEqualTo("$");
	}

	@Test
	void bareValueIsRejectedWhereACheckedHasADoubt() {
		Reader reader = Starter.guard(Reader.class, new ScriptedModel(trip("Oslo", "Paris")));
		assertThat(Starter.invalidReply(catchThrowable(() -> reader.bare(TEXT))).attempts()).hasSize(3);
	}

	@Test
	void ruleDoubtsAtOnceOnAPlainModel() {
		JsonExtractorOutputGuardrail<Trip> guardrail = JsonExtractorOutputGuardrail.builder(Trip.class)
			.rule((trip, context) -> context.doubt("to", "It rains there"))
			.build();
		ScriptedModel model = new ScriptedModel(GOOD);
		assertThat(guardrail.check(model, TEXT).doubts())
			.containsExactly(new Problem("$.to", Problem.Kind.INVALID_VALUE, "It rains there"));
		assertThat(model.requests()).hasSize(1);
		assertThat(Starter.invalidReply(catchThrowable(() -> guardrail.chat(model, TEXT))).problems())
			.map(Problem::message)
			.containsExactly("It rains there");
	}

	@Test
	void previewsAreCheckedValuesWithoutFindings() {
		List<Checked<Trip>> previews = new CopyOnWriteArrayList<>();
		Streams.outcome(Starter.guard(Reader.class, new ScriptedModel(GOOD)).typed(TEXT).onPreview(previews::add));
		assertThat(previews).allMatch((preview) -> preview.evidence().isEmpty())
			.map(Checked::value)
			.contains(new Trip("Oslo", null))
			.endsWith(new Trip("Oslo", "Bergen"));
	}

	@Test
	void anyTypeCanBeChecked() {
		Reader reader = Starter.guard(Reader.class,
				new ScriptedModel("null", "[" + trip("Oslo", "Paris") + "]", "Yes", "42", "\"Oslo\""),
				"guardrail.defaults.max-attempts=1");
		assertThat(reader.optional(TEXT).value()).isEmpty();
		assertThat(reader.list(TEXT).doubts()).map(Problem::path).containsExactly("$[0].to");
		assertThat(reader.flag(TEXT).value()).isTrue();
		assertThat(reader.number(TEXT).doubts()).map(Problem::path).containsExactly("$");
		assertThat(reader.word(TEXT).evidence()).containsExactly(new Evidence("$", TEXT, 5, 9));
	}

	static Stream<Named<Function<Constrained, Object>>> constrainedMethods() {
		return Stream.of(Named.of("on the method", (service) -> service.onMethod(TEXT)),
				Named.of("inside", (service) -> service.inside(TEXT)),
				Named.of("future", (service) -> service.future(TEXT)),
				Named.of("TypedStream", (service) -> service.typed(TEXT)));
	}

	@ParameterizedTest
	@MethodSource("constrainedMethods")
	void constraintsOfTheMethodAreAskedForAndChecked(Function<Constrained, Object> method) {
		ScriptedModel model = new ScriptedModel("[\"a\"]", "[\"a\",\"b\"]");
		Checked<?> checked = (Checked<?>) Streams.outcome(method.apply(Starter.guard(Constrained.class, model)));
		assertThat(checked.value()).isEqualTo(List.of("a", "b"));
		assertThat(model.texts(0).get(0)).contains("at least 2");
	}

	@Test
	void subclassBeanReadsTheValueAndEachElement() {
		ScriptedModel model = new ScriptedModel(trip("OSL", "Paris"), "[" + trip("OSL", "Paris") + "]");
		Starter.runner()
			.withPropertyValues("guardrail.outputs.trip.type=" + Trip.class.getName(),
					"guardrail.outputs.trip.max-attempts=1")
			.withBean("tripGuardrail", AirportCodes.class)
			.withBean(Trips.class, () -> Starter.builder(Trips.class, model).build())
			.run((context) -> {
				Checked<Trip> one = context.getBean(Trips.class).one(TEXT);
				assertThat(one.value()).isEqualTo(new Trip("Oslo", "Paris"));
				assertThat(one.doubts()).map(Problem::path).containsExactly("$.to");
				assertThat(context.getBean(Trips.class).all(TEXT).doubts()).map(Problem::path)
					.containsExactly("$[0].to");
			});
	}

	@Test
	void textThatAGuardrailRewritesIsCheckedAgain() {
		Reader reader = Starter.guard(Starter.builder(Reader.class, new ScriptedModel(GOOD))
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> guardrail.successWith(trip("Rome", "Bergen")))));
		Checked<Trip> checked = reader.blocking(TEXT);
		assertThat(checked.doubts()).map(Problem::path).containsExactly("$.from");
		assertThat(checked.evidence()).map(Evidence::path).containsExactly("$.to");
	}

	@Test
	void rewrittenAnswerKeepsTheDoubtsOfItsCallOnce() {
		ScriptedModel model = new ScriptedModel(ScriptedModel.toolCall("book"), trip("Rome", "Bergen"),
				"{\"to\":\"Bergen\"}", "{\"to\":\"Oslo\"}");
		Wishes wishes = Starter.guard(Starter.builder(Wishes.class, model)
			.tools(new FullTrain())
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> guardrail.successWith(text.replace(":", ": ")))),
				"guardrail.defaults.review.samples=2");
		assertThat(wishes.read(TEXT).doubts()).map(Problem::path, Problem::kind)
			.containsExactlyInAnyOrder(tuple("$.from", Problem.Kind.CONSTRAINT),
					tuple("$.to", Problem.Kind.DISAGREEMENT), tuple("$", Problem.Kind.TOOL_FAILED));
	}

	@Test
	void agentAndItsWorkflowReturnAChecked() {
		ScriptedModel model = new ScriptedModel(trip("Oslo", "Paris"));
		Planner step = AgenticServices.agentBuilder(Planner.class).chatModel(model).outputKey("trip").build();
		Workflow workflow = Starter.attacher()
			.attach(AgenticServices.sequenceBuilder(Workflow.class).subAgents(step).outputKey("trip").build());
		assertThat(workflow.run(TEXT).doubts()).map(Problem::path).containsExactly("$.to");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			Unguarded | it returns a Checked, but no attached output guards
			Misplaced | a Checked goes around the whole answer
			Raw       | a Checked goes around the whole answer
			""")
	void checkedThatCannotBeDeliveredStopsTheStartUp(String name, String reason) throws ClassNotFoundException {
		assertThat(startUpFailure(Class.forName(getClass().getName() + "$" + name))).hasStackTraceContaining(reason);
	}

	private static <S> Throwable startUpFailure(Class<S> service) {
		AtomicReference<Throwable> failure = new AtomicReference<>();
		Starter.runner()
			.withBean(service, () -> Starter.builder(service, new ScriptedModel("")).build())
			.run((context) -> failure.set(context.getStartupFailure()));
		return failure.get();
	}

	record Trip(@Verbatim String from, @Verbatim @Size(min = 1) String to) {
	}

	@JsonGuardrail
	interface Reader {

		Trip bare(String text);

		Checked<Trip> blocking(String text);

		Result<Checked<Trip>> result(String text);

		CompletableFuture<Checked<Trip>> future(String text);

		CompletableFuture<Result<Checked<Trip>>> futureResult(String text);

		TypedStream<Checked<Trip>> typed(String text);

		Checked<Optional<Trip>> optional(String text);

		Checked<List<Trip>> list(String text);

		Checked<List<@Verbatim String>> words(String text);

		Checked<Boolean> flag(String text);

		Checked<@Verbatim Integer> number(String text);

		Checked<@Verbatim String> word(String text);

	}

	@JsonGuardrail
	interface Constrained {

		@Size(min = 2)
		Checked<List<String>> onMethod(String text);

		Checked<@Size(min = 2) List<String>> inside(String text);

		CompletableFuture<Result<Checked<@Size(min = 2) List<String>>>> future(String text);

		TypedStream<Checked<@Size(min = 2) List<String>>> typed(String text);

	}

	interface Trips {

		Checked<Trip> one(String text);

		Checked<List<Trip>> all(String text);

	}

	interface Unguarded {

		Checked<Thread.State> read(String text);

	}

	@JsonGuardrail
	interface Misplaced {

		List<Checked<Trip>> read(String text);

	}

	interface Raw {

		@SuppressWarnings("rawtypes")
		Checked read(String text);

	}

	public interface Planner {

		@Agent
		@JsonGuardrail
		@dev.langchain4j.service.UserMessage("{{text}}")
		Checked<Trip> plan(@V("text") String text);

	}

	public interface Workflow {

		@Agent
		@JsonGuardrail
		Checked<Trip> run(@V("text") String text);

	}

	record Wish(@Verbatim @Nullable String from, String to) {
	}

	interface Wishes {

		Checked<Wish> read(String text);

	}

	static class FullTrain {

		@Tool
		@JsonGuardrail
		String book() {
			throw new IllegalStateException("No seat is left");
		}

	}

	static class AirportCodes extends JsonExtractorOutputGuardrail<Trip> {

		AirportCodes(JsonExtractorOutputGuardrail.Builder<Trip> builder) {
			super(builder);
		}

		@Override
		protected Optional<JsonParsingUtils.ParsedJson<Trip>> deserialize(String reply) {
			return super.deserialize(reply.replace("OSL", "Oslo"));
		}

	}

}
