package io.github.jsonguardrail.internal.service;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import jakarta.validation.constraints.Pattern;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

/**
 * However a call goes wrong it ends, stops spending, and is let go.
 */
class CallEndingTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	static Stream<Named<BiFunction<Finder, Object, Object>>> streams() {
		return Stream.of(Named.of("TokenStream", Finder::tokens), Named.of("Publisher", Finder::publisher));
	}

	static Stream<Named<BiFunction<Finder, Object, Object>>> ways() {
		return Stream.concat(Stream.of(Named.of("blocking", Finder::blocking), Named.of("future", Finder::future)),
				streams());
	}

	private static void assertCollected(List<WeakReference<Object>> references, Object service) {
		await().atMost(Duration.ofSeconds(30)).until(() -> {
			System.gc();
			return references.stream().allMatch((reference) -> reference.get() == null);
		});
		Reference.reachabilityFence(service);
	}

	private static Object argument(List<WeakReference<Object>> references) {
		Object argument = new StringBuilder("q");
		references.add(new WeakReference<>(argument));
		return argument;
	}

	@ParameterizedTest
	@MethodSource("ways")
	void errorInACheckEndsTheCallAndLetsItGo(BiFunction<Finder, Object, Object> way) {
		ScriptedModel model = new ScriptedModel("{\"name\":\"" + "word ".repeat(20_000) + "\"}");
		Finder service = Starter.guard(Finder.class, model);
		List<WeakReference<Object>> arguments = new ArrayList<>();
		assertThatThrownBy(() -> Streams.outcome(way.apply(service, argument(arguments))))
			.isInstanceOf(OutputGuardrailException.class)
			.hasRootCauseInstanceOf(StackOverflowError.class);
		assertThat(model.requests()).hasSize(1);
		assertCollected(arguments, service);
	}

	@ParameterizedTest
	@MethodSource("streams")
	void streamWithNoEndIsStoppedAndRejected(BiFunction<Finder, Object, Object> way) {
		AtomicInteger pieces = new AtomicInteger();
		ScriptedModel model = endless(() -> new PartialResponse("and on " + pieces.incrementAndGet() % 10));
		Finder service = Starter.guard(Finder.class, model, "guardrail.defaults.max-length=800");
		assertThat(Streams.outcome(way.apply(service, "q"))).isEqualTo(GOOD);
		assertThat(model.texts(1)).last().asString().contains("longer than 800 characters");
		assertThat(model.handles().stream().limit(1)).allMatch(StreamingHandle::isCancelled);
		assertThat(pieces.get()).isBetween(101, 110);
	}

	@ParameterizedTest
	@MethodSource("streams")
	void thinkingWithNoEndIsStoppedToo(BiFunction<Finder, Object, Object> way) {
		PartialThinking thought = new PartialThinking("hm".repeat(50_000));
		Finder service = Starter.guard(Finder.class, endless(() -> thought), "guardrail.defaults.max-attempts=1");
		assertThat(Starter.invalidReply(catchThrowable(() -> Streams.outcome(way.apply(service, "q")))).problems())
			.map(Problem::kind)
			.containsExactly(Problem.Kind.LIMIT_EXCEEDED);
	}

	@Test
	void shortLimitOnTheAnswerDoesNotStopThinking() {
		ScriptedModel model = new ScriptedModel(AiMessage.builder().thinking("hm".repeat(500)).text(GOOD).build());
		assertThat(Streams.outcome(Starter.guard(Finder.class, model, "guardrail.defaults.max-length=20").tokens("q")))
			.isEqualTo(GOOD);
	}

	private static ScriptedModel endless(Supplier<ChatModelStreamingEvent> event) {
		return new ScriptedModel("endless", GOOD) {

			@Override
			protected Stream<ChatModelStreamingEvent> play(ChatResponse response) {
				return response.aiMessage().text().equals(GOOD) ? super.play(response) : Stream.generate(event);
			}

		};
	}

	@Test
	void firstTextBringsAHandleThatStopsTheModel() {
		ScriptedModel model = endless(() -> new PartialResponse("and on "));
		List<Object> events = new CopyOnWriteArrayList<>();
		Starter.guard(Finder.class, model).tokens("q").onPartialResponseWithContext((piece, context) -> {
			events.add(piece.text());
			context.streamingHandle().cancel();
		}).onCompleteResponse(events::add).onError(events::add).start();
		await().during(Duration.ofMillis(200)).untilAsserted(() -> {
			assertThat(model.handles()).singleElement().matches(StreamingHandle::isCancelled);
			assertThat(events).containsExactly("");
		});
	}

	@Test
	void cancellingDuringTheUsersOwnRepromptFreesItsThread() {
		AtomicReference<StreamingHandle> handle = new AtomicReference<>();
		CompletableFuture<Void> threadFreed = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel(AiMessage.builder().thinking("hm").text(GOOD).build(),
				new CompletableFuture<>()) {
			@Override
			protected Stream<ChatModelStreamingEvent> play(ChatResponse response) {
				// The model's thread asks for a further event only once the service lets
				// it go.
				Iterator<ChatModelStreamingEvent> events = super.play(response).iterator();
				return Stream.generate(() -> events.hasNext() ? events.next() : null)
					.takeWhile((event) -> event != null || !threadFreed.complete(null));
			}
		};
		Starter
			.guard(Starter.builder(Finder.class, model)
				.outputGuardrails(new OwnGuardrail((guardrail, text) -> guardrail.reprompt("no", "Another."))))
			.tokens("q")
			.onPartialThinkingWithContext((thinking, context) -> handle.set(context.streamingHandle()))
			.onCompleteResponse((response) -> {
			})
			.ignoreErrors()
			.start();
		await().until(() -> model.requests().size() == 2);
		assertThat(threadFreed).isNotDone();
		handle.get().cancel();
		assertThat(threadFreed).succeedsWithin(Duration.ofSeconds(30));
	}

	@Test
	void timeOutOfTheFutureCancelsTheModelCall() {
		CompletableFuture<ChatResponse> inFlight = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel(inFlight, GOOD);
		CompletableFuture<Place> future = Starter.guard(Finder.class, model)
			.future("q")
			.orTimeout(20, TimeUnit.MILLISECONDS);
		assertThatThrownBy(future::join).hasCauseInstanceOf(TimeoutException.class);
		await().until(inFlight::isCancelled);
		assertThat(model.requests()).hasSize(1);
	}

	@Test
	void timeOutOfAnUnguardedFutureIsLeftToLangChain4j() {
		CompletableFuture<ChatResponse> inFlight = new CompletableFuture<>();
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		Starter.guard(Starter.builder(Finder.class, new ScriptedModel(inFlight)).chatMemory(memory))
			.unguarded("q")
			.completeExceptionally(new TimeoutException());
		inFlight.complete(ScriptedModel.response(AiMessage.from("late"), FinishReason.STOP));
		await().untilAsserted(() -> assertThat(ScriptedModel.texts(memory.messages())).containsExactly("q", "late"));
	}

	@Test
	void interruptedThreadSendsNoReprompt() {
		ScriptedModel model = new ScriptedModel("No.", GOOD) {

			@Override
			protected Object next(ChatRequest request) {
				Thread.currentThread().interrupt();
				return super.next(request);
			}

		};
		Finder service = Starter.guard(Finder.class, model);
		Throwable thrown = catchThrowable(() -> service.blocking("q"));
		assertThat(Thread.interrupted()).isTrue();
		assertThat(thrown).isInstanceOf(CancellationException.class);
		assertThat(model.requests()).hasSize(1);
	}

	@Test
	void callsThatTheModelDropsAreLetGo() {
		Finder service = Starter.guard(Finder.class, new ScriptedModel() {

			@Override
			protected Object next(ChatRequest request) {
				return new CompletableFuture<>();
			}

		});
		List<WeakReference<Object>> arguments = new ArrayList<>();
		for (int i = 0; i < 50; i++) {
			service.future(argument(arguments));
			service.future(argument(arguments)).orTimeout(1, TimeUnit.MILLISECONDS);
			service.unguarded(argument(arguments));
			service.tokens(argument(arguments)).ignoreErrors().start();
		}
		assertCollected(arguments, service);
	}

	@ParameterizedTest
	@MethodSource("ways")
	void callThatWaitsForItsModelOutlivesAGarbageCollection(BiFunction<Finder, Object, Object> way) {
		ScriptedModel model = new ScriptedModel("No.", ScriptedModel.toolCall("lookUp"), GOOD) {

			@Override
			protected Object next(ChatRequest request) {
				System.gc();
				return super.next(request);
			}

		};
		Finder service = Starter.guard(Starter.builder(Finder.class, model).tools(new Atlas()));
		assertThat(Streams.outcome(way.apply(service, "q"))).isIn(GOOD, new Place("Oslo"));
	}

	@Test
	void modelThatAnswersOnTheCallingThreadDoesNotGrowTheStack() {
		ScriptedModel model = new ScriptedModel(
				CompletableFuture.completedFuture(ScriptedModel.response(AiMessage.from("No."), FinishReason.STOP)));
		Finder service = Starter.guard(Finder.class, model, "guardrail.defaults.max-attempts=3000");
		assertThat(Starter.invalidReply(catchThrowable(() -> Streams.outcome(service.future("q")))).attempts())
			.hasSize(3000);
	}

	record Place(@Pattern(regexp = "(\\w|\\s)*") String name) {
	}

	@JsonGuardrail
	interface Finder {

		@UserMessage("{{it}}")
		Place blocking(Object text);

		@UserMessage("{{it}}")
		CompletableFuture<Place> future(Object text);

		@UserMessage("{{it}}")
		CompletableFuture<String> unguarded(Object text);

		@UserMessage("{{it}}")
		@JsonGuardrail(type = Place.class)
		TokenStream tokens(Object text);

		@UserMessage("{{it}}")
		@JsonGuardrail(type = Place.class)
		Flow.Publisher<String> publisher(Object text);

	}

}
