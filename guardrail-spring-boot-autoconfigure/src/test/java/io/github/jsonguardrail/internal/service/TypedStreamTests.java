package io.github.jsonguardrail.internal.service;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Level;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

class TypedStreamTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static final City OSLO = new City("Oslo");

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher();

	private final List<Object> events = new CopyOnWriteArrayList<>();

	static Stream<Named<Function<ScriptedModel, TypedStream<City>>>> ways() {
		return Stream.of(Named.of("service", (model) -> guard(Starter.builder(Reader.class, model)).city("q")),
				Named.of("plain model",
						(model) -> JsonExtractorOutputGuardrail.builder(City.class)
							.build()
							.stream(model.streaming(), ChatRequest.builder().messages(UserMessage.from("q")).build())));
	}

	private static Reader guard(AiServices<Reader> builder) {
		return ATTACHER.attach(builder.build());
	}

	private TypedStream<City> recorded(TypedStream<City> stream) {
		return stream.onPreview((city) -> this.events.add(city.name()))
			.onRetry((problems) -> this.events.add(problems.stream().map(Problem::kind).toList()));
	}

	@ParameterizedTest
	@MethodSource("ways")
	void previewsFillInAreVoidedAndComeRight(Function<ScriptedModel, TypedStream<City>> way) {
		assertThat(Streams.outcome(recorded(way.apply(new ScriptedModel("{\"name\":\"Rome\",\"x\":1}", GOOD)))))
			.isEqualTo(OSLO);
		assertThat(this.events).containsExactly("", "Rom", "Rome", List.of(Problem.Kind.UNKNOWN_PROPERTY), "", "Osl",
				"Oslo");
	}

	@ParameterizedTest
	@MethodSource("ways")
	void lastRejectionIsTheExceptionAndNoRetry(Function<ScriptedModel, TypedStream<City>> way) {
		assertThat(Starter
			.invalidReply(catchThrowable(() -> Streams.outcome(recorded(way.apply(new ScriptedModel("No."))))))
			.attempts()).hasSize(3);
		assertThat(this.events).containsExactly(List.of(Problem.Kind.NO_JSON), List.of(Problem.Kind.NO_JSON));
	}

	@ParameterizedTest
	@MethodSource("ways")
	void eachRejectedReplyIsToldBeforeItsRetryAndSoIsTheLast(Function<ScriptedModel, TypedStream<City>> way) {
		TypedStream<City> stream = recorded(way.apply(new ScriptedModel("No.", "Still no.", "Never.")))
			.onRejected((attempt) -> this.events.add(attempt.reply() + " " + attempt.problems().get(0).kind()));
		Starter.invalidReply(catchThrowable(() -> Streams.outcome(stream)));
		assertThat(this.events).containsExactly("No. NO_JSON", List.of(Problem.Kind.NO_JSON), "Still no. NO_JSON",
				List.of(Problem.Kind.NO_JSON), "Never. NO_JSON");
	}

	@ParameterizedTest
	@MethodSource("ways")
	void listenerThatThrowsLosesNothing(Function<ScriptedModel, TypedStream<City>> way) {
		TypedStream<City> stream = way.apply(new ScriptedModel("No.", GOOD)).onPreview((city) -> {
			throw new IllegalStateException("preview");
		}).onRetry((problems) -> {
			throw new AssertionError("retry");
		});
		assertThat(Streams.outcome(recorded(stream))).isEqualTo(OSLO);
		assertThat(this.events).containsExactly(List.of(Problem.Kind.NO_JSON), "", "Osl", "Oslo");
	}

	@ParameterizedTest
	@MethodSource("ways")
	void cancellingStopsTheModelAndThePreviews(Function<ScriptedModel, TypedStream<City>> way) {
		CompletableFuture<ChatResponse> reply = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel(reply, GOOD);
		AtomicReference<CompletableFuture<City>> future = new AtomicReference<>();
		future.set(recorded(way.apply(model)).onPreview((city) -> future.get().cancel(true)).start());
		reply.complete(ScriptedModel.response(AiMessage.from("{\"name\":\"Rome\",\"x\":1}"), FinishReason.STOP));
		await().during(Duration.ofMillis(100)).untilAsserted(() -> {
			assertThat(model.handles()).singleElement().matches(StreamingHandle::isCancelled);
			assertThat(this.events).containsExactly("");
		});
	}

	@ParameterizedTest
	@MethodSource("ways")
	void timeOutBeforeTheFirstPieceStopsTheModelAtThatPiece(Function<ScriptedModel, TypedStream<City>> way) {
		CompletableFuture<ChatResponse> reply = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel(reply);
		recorded(way.apply(model)).start().completeExceptionally(new TimeoutException());
		reply.complete(ScriptedModel.response(AiMessage.from(GOOD), FinishReason.STOP));
		await().untilAsserted(() -> assertThat(model.handles()).singleElement().matches(StreamingHandle::isCancelled));
		assertThat(this.events).isEmpty();
	}

	@ParameterizedTest
	@MethodSource("ways")
	void streamSendsNothingUntilItStartsAndStartsOnce(Function<ScriptedModel, TypedStream<City>> way) {
		ScriptedModel model = new ScriptedModel(GOOD);
		TypedStream<City> stream = way.apply(model);
		assertThat(model.requests()).isEmpty();
		assertThat(Streams.outcome(stream)).isEqualTo(OSLO);
		assertThatIllegalStateException().isThrownBy(stream::start);
	}

	@Test
	void serviceStreamHasMemoryRetrievalAndTools() {
		AiMessage draft = ScriptedModel.toolCall("lookUp").withText("{\"name\":\"?\"}");
		ScriptedModel model = new ScriptedModel(draft, "Sure: " + GOOD);
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		Reader reader = guard(Starter.builder(Reader.class, model)
			.chatMemory(memory)
			.tools(new Atlas())
			.contentRetriever((query) -> List.of(Content.from("a retrieved fact"))));
		assertThat(Streams.outcome(recorded(reader.city("q")))).isEqualTo(OSLO);
		assertThat(this.events).containsExactly("", "?", List.of(), "", "Osl", "Oslo");
		assertThat(model.texts(1).get(0)).contains("a retrieved fact");
		assertThat(ScriptedModel.texts(memory.messages())).hasSize(4).endsWith("Oslo", GOOD);
	}

	@Test
	void usersGuardrailCanRepromptAndRewrite() {
		ScriptedModel model = new ScriptedModel("{\"name\":\"A\"}", "{\"name\":\"B\"}");
		Reader reader = guard(Starter.builder(Reader.class, model)
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> text.contains("A")
					? guardrail.reprompt("no", "Another.") : guardrail.successWith(GOOD))));
		assertThat(Streams.outcome(recorded(reader.city("q")))).isEqualTo(OSLO);
		assertThat(this.events).containsExactly("", "A", List.of(), "", "B");
	}

	@Test
	void elementTypeIsGuardedLikeAnyReturnType() {
		assertThat(Streams.outcome(guard(Starter.builder(Reader.class, new ScriptedModel("high"))).level("q")))
			.isEqualTo(Level.HIGH);
		assertThat(Streams.outcome(guard(Starter.builder(Reader.class, new ScriptedModel("{}", "null"))).optional("q")))
			.isEqualTo(Optional.empty());
	}

	@Test
	void serviceThatWasNotAttachedSaysSoBeforeItCallsTheModel() {
		ScriptedModel model = new ScriptedModel(GOOD);
		assertThatIllegalStateException().isThrownBy(() -> Starter.builder(Reader.class, model).build().city("q"))
			.withMessageContaining("JsonGuardrailAttacher");
		assertThat(model.requests()).isEmpty();
	}

	@JsonGuardrail
	interface Reader {

		TypedStream<City> city(String text);

		TypedStream<Level> level(String text);

		TypedStream<Optional<City>> optional(String text);

	}

}
