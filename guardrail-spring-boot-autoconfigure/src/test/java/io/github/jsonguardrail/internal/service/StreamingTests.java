package io.github.jsonguardrail.internal.service;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.function.Function;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.AiServiceStreamingEvent;
import dev.langchain4j.service.TokenStream;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

class StreamingTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	static Stream<Named<Function<Streamer, Object>>> streams() {
		return Stream.of(Named.of("TokenStream", (service) -> service.tokens("q")),
				Named.of("Publisher", (service) -> service.publisher("q")),
				Named.of("Flux", (service) -> service.flux("q")));
	}

	@ParameterizedTest
	@MethodSource("streams")
	void subscriberGetsTheAcceptedTextOnly(Function<Streamer, Object> stream) {
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		Streamer service = Starter
			.guard(Starter.builder(Streamer.class, new ScriptedModel("No idea.", "Sure: " + GOOD + " Bye."))
				.chatMemory(memory));
		assertThat(Streams.outcome(stream.apply(service))).isEqualTo(GOOD);
		assertThat(ScriptedModel.texts(memory.messages())).containsExactly("q", GOOD);
	}

	@ParameterizedTest
	@MethodSource("streams")
	void streamWithNoGoodReplyEndsInTheOneException(Function<Streamer, Object> stream) {
		Streamer service = Starter.guard(Streamer.class, new ScriptedModel("No."));
		assertThat(Starter.invalidReply(catchThrowable(() -> Streams.outcome(stream.apply(service)))).attempts())
			.hasSize(3);
	}

	@ParameterizedTest
	@MethodSource("streams")
	void streamEndsWhereTheProviderFailsDuringAReprompt(Function<Streamer, Object> stream) {
		RuntimeException error = new RateLimitException("slow down");
		Streamer service = Starter.guard(Streamer.class, new ScriptedModel("No.", error));
		assertThat(catchThrowable(() -> Streams.outcome(stream.apply(service)))).isSameAs(error);
	}

	@ParameterizedTest
	@MethodSource("streams")
	void streamEndsWhereTheProviderFailsDuringTheUsersOwnReprompt(Function<Streamer, Object> stream) {
		OutputGuardrail picky = new OwnGuardrail((guardrail, text) -> guardrail.reprompt("no", "Another."));
		Streamer service = Starter
			.guard(Starter.builder(Streamer.class, new ScriptedModel(GOOD, new RateLimitException("slow down")))
				.outputGuardrails(picky));
		assertThat(catchThrowable(() -> Streams.outcome(stream.apply(service)))).hasStackTraceContaining("slow down");
	}

	@ParameterizedTest
	@MethodSource("streams")
	void toolCallInAnswerToARepromptRunsOnce(Function<Streamer, Object> stream) {
		Atlas atlas = new Atlas();
		Streamer service = Starter.guard(
				Starter.builder(Streamer.class, new ScriptedModel("No.", ScriptedModel.toolCall("lookUp"), "No.", GOOD))
					.tools(atlas));
		assertThat(Streams.outcome(stream.apply(service))).isEqualTo(GOOD);
		assertThat(atlas.calls).hasValue(1);
	}

	@Test
	void textIsCheckedWithoutACompletionHandler() {
		List<String> tokens = new CopyOnWriteArrayList<>();
		Starter.guard(Streamer.class, new ScriptedModel("No.", GOOD))
			.tokens("q")
			.onPartialResponse(tokens::add)
			.ignoreErrors()
			.start();
		await().untilAsserted(() -> assertThat(tokens).containsExactly(GOOD));
	}

	@Test
	void thinkingAndToolEventsPassBeforeTheAnswerIsKnown() {
		CompletableFuture<ChatResponse> last = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel(AiMessage.builder().thinking("hm").text("No.").build(),
				ScriptedModel.toolCall("lookUp"), last);
		List<String> events = new CopyOnWriteArrayList<>();
		Starter.guard(Starter.builder(Streamer.class, model).tools(new Atlas()))
			.tokens("q")
			.onPartialThinking((thinking) -> events.add(thinking.text()))
			.onToolExecuted((execution) -> events.add(execution.result()))
			.onPartialResponse(events::add)
			.onCompleteResponse((response) -> events.add("tokens: " + response.tokenUsage().totalTokenCount()))
			.ignoreErrors()
			.start();
		await().untilAsserted(() -> assertThat(events).containsExactly("hm", "Oslo"));
		last.complete(ScriptedModel.response(AiMessage.from(GOOD), FinishReason.STOP));
		await().untilAsserted(() -> assertThat(events).containsExactly("hm", "Oslo", GOOD, "tokens: 45"));
	}

	@Test
	void publishedEventsHoldThinkingAndNoRejectedText() {
		ScriptedModel model = new ScriptedModel(AiMessage.builder().thinking("pondering").text("Rejected.").build(),
				GOOD);
		Flux<AiServiceStreamingEvent> events = JdkFlowAdapter
			.flowPublisherToFlux(Starter.guard(Streamer.class, model).events("q"));
		assertThat(
				Streams.outcome(
						events
							.map((event) -> (event instanceof AiServiceStreamingEvent.PartialThinkingEvent thinking)
									? thinking.partialThinking().text()
									: (event instanceof AiServiceStreamingEvent.PartialResponseEvent partial)
											? partial.partialResponse().text() : ".")))
			.isEqualTo("pondering" + GOOD + ".");
	}

	@Test
	void cancelledSubscriptionCancelsTheRepromptInFlight() {
		CompletableFuture<ChatResponse> inFlight = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel("No.", inFlight);
		Disposable subscription = JdkFlowAdapter
			.flowPublisherToFlux(Starter.guard(Streamer.class, model).publisher("q"))
			.subscribe();
		await().until(() -> model.requests().size() == 2);
		subscription.dispose();
		await().until(inFlight::isCancelled);
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void ownOutputGuardrailOnATokenStreamIsWarnedOf(CapturedOutput output) {
		Starter.guard(Streamer.class, new ScriptedModel(GOOD));
		assertThat(output).doesNotContain("replays");
		Starter.guard(Starter.builder(Streamer.class, new ScriptedModel(GOOD))
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> guardrail.success())));
		assertThat(output).contains("Streamer.tokens streams tokens", "Streamer.flux streams tokens")
			.doesNotContain("Streamer.publisher streams");
	}

	interface Streamer {

		@JsonGuardrail(type = City.class)
		TokenStream tokens(String text);

		@JsonGuardrail(type = City.class)
		Flow.Publisher<String> publisher(String text);

		@JsonGuardrail(type = City.class)
		Flow.Publisher<AiServiceStreamingEvent> events(String text);

		@JsonGuardrail(type = City.class)
		Flux<String> flux(String text);

	}

}
