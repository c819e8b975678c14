package io.github.jsonguardrail.internal.service;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

class GuardedCallTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	@Test
	void repromptHoldsTheRequestTheLatestRejectedReplyAndItsProblems() {
		ScriptedModel model = new ScriptedModel("No idea.", "{\"name\":\"Oslo\",\"zip\":1}", GOOD);
		Starter.guard(Cities.class, model, Starter.CITY).city("Where?");
		assertThat(model.texts(0)).singleElement().asString().startsWith("Where?").contains("\"name\": <string>");
		assertThat(model.texts(2)).hasSize(3).startsWith(model.texts(0).get(0), "{\"name\":\"Oslo\",\"zip\":1}");
		assertThat(model.texts(2).get(2)).startsWith(JsonExtractorOutputGuardrail.DEFAULT_REPROMPT_PROMPT)
			.contains("$.zip: this property is not allowed", "\"name\": <string>");
	}

	@ParameterizedTest
	@ValueSource(ints = { 1, 2, 5 })
	void maxAttemptsIsTheNumberOfModelCalls(int attempts) {
		ScriptedModel model = new ScriptedModel("No.");
		Cities service = Starter.guard(Cities.class, model, Starter.CITY,
				"guardrail.defaults.max-attempts=" + attempts);
		InvalidReplyException failure = Starter.invalidReply(catchThrowable(() -> service.city("q")));
		assertThat(model.requests()).hasSize(attempts);
		assertThat(failure.attempts()).hasSize(attempts).allMatch((attempt) -> attempt.reply().equals("No."));
		assertThat(failure.tokenUsage().totalTokenCount()).isEqualTo(15 * attempts);
	}

	@Test
	void memoryHoldsTheAcceptedReplyAndResultCountsAllTokens() {
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		ScriptedModel model = new ScriptedModel("No.", "Sure: " + GOOD);
		Result<City> result = Starter.guard(Starter.builder(Cities.class, model).chatMemory(memory), Starter.CITY)
			.result("q");
		assertThat(result.content()).isEqualTo(new City("Oslo"));
		assertThat(result.tokenUsage()).isEqualTo(new TokenUsage(20, 10));
		assertThat(ScriptedModel.texts(memory.messages())).containsExactly("q", GOOD);
	}

	@Test
	void memoryHoldsNoReplyOfAFailedCall() {
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		Cities service = Starter.guard(Starter.builder(Cities.class, new ScriptedModel("No.")).chatMemory(memory),
				Starter.CITY);
		Starter.invalidReply(catchThrowable(() -> service.city("q")));
		assertThat(ScriptedModel.texts(memory.messages())).containsExactly("q");
	}

	static Stream<Object> badReplies() {
		return Stream.of("", " \n", AiMessage.builder().build(), "I cannot help with that.", "{\"name\":\"Os", "null",
				"[".repeat(10_000), "{\"name\":".repeat(10_000), "[".repeat(10_000) + "]".repeat(10_000));
	}

	@ParameterizedTest(name = "{index}")
	@MethodSource("badReplies")
	void badReplyEndsInARepromptOrTheOneException(Object reply) {
		assertThat(Starter.guard(Cities.class, new ScriptedModel(reply, GOOD), Starter.CITY).city("q"))
			.isEqualTo(new City("Oslo"));
		Cities hopeless = Starter.guard(Cities.class, new ScriptedModel(reply), Starter.CITY);
		assertThat(Starter.invalidReply(catchThrowable(() -> hopeless.city("q"))).attempts()).hasSize(3);
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void messagesAndLogsHoldNoTextFromAReply(CapturedOutput output) {
		Cities service = Starter.guard(Cities.class, new ScriptedModel("{\"name\":[\"secret\"],\"secret\":1}"),
				Starter.CITY, "guardrail.defaults.message=No city");
		Throwable thrown = catchThrowable(() -> service.city("q"));
		assertThat(thrown).hasMessage(
				"No city. Cities.city got no valid City in 3 attempts. Last problems: WRONG_TYPE at $.name, UNKNOWN_PROPERTY at $.*");
		assertThat(Starter.invalidReply(thrown).getMessage()).doesNotContain("secret");
		assertThat(output).doesNotContain("secret");
	}

	@Test
	void replyTextIsNeverExpanded() {
		ScriptedModel model = new ScriptedModel("{\"{{format}} ${user.home} $1\":1,\"name\":\"\"}", GOOD);
		Starter.guard(Cities.class, model, Starter.CITY, "guardrail.outputs.city.reprompt={{type}}: {{problems}}")
			.city("q");
		assertThat(model.texts(1).get(2)).startsWith("City: - $[\"{{format}} ${user.home} $1\"]: ");
	}

	@Test
	void replyCutAtTheTokenLimitFailsAtOnce() {
		ScriptedModel model = new ScriptedModel(
				ScriptedModel.response(AiMessage.from(GOOD + " or rather"), FinishReason.LENGTH));
		Cities service = Starter.guard(Starter.builder(Cities.class, model)
			.chatRequestTransformer((request) -> request.toBuilder().maxOutputTokens(7).build()), Starter.CITY);
		Throwable thrown = catchThrowable(() -> service.city("q"));
		assertThat(thrown).hasMessageContaining("token limit (maxOutputTokens = 7)");
		assertThat(Starter.invalidReply(thrown).problems()).extracting(Problem::kind)
			.containsExactly(Problem.Kind.TRUNCATED);
		assertThat(model.requests()).hasSize(1);
	}

	@Test
	void replyCutAtTheTokenLimitCanBeReprompted() {
		ScriptedModel model = new ScriptedModel(
				ScriptedModel.response(AiMessage.from("{\"name\":"), FinishReason.LENGTH),
				ScriptedModel.response(AiMessage.from(GOOD), FinishReason.LENGTH));
		assertThat(
				Starter.guard(Cities.class, model, Starter.CITY, "guardrail.defaults.on-truncation=reprompt").city("q"))
			.isEqualTo(new City("Oslo"));
		assertThat(model.texts(1).get(2)).contains("cut off");
	}

	@Test
	void contentFilterIsNamedAndNotReprompted() {
		ScriptedModel model = new ScriptedModel(
				ScriptedModel.response(AiMessage.from(GOOD), FinishReason.CONTENT_FILTER));
		Cities service = Starter.guard(Cities.class, model, Starter.CITY);
		assertThatExceptionOfType(OutputGuardrailException.class).isThrownBy(() -> service.city("q"))
			.withMessageContaining("content filter");
		assertThat(model.requests()).hasSize(1);
	}

	@Test
	void providersErrorPassesThroughAndIsNotRetried() {
		for (RuntimeException error : List.of(new ContentFilteredException("no"),
				new RateLimitException("slow down"))) {
			ScriptedModel model = new ScriptedModel("No.", error);
			Cities service = Starter.guard(Cities.class, model, Starter.CITY);
			assertThat(catchThrowable(() -> service.city("q"))).isSameAs(error);
			assertThat(catchThrowable(() -> Streams.outcome(service.later("q")))).isSameAs(error);
			assertThat(model.requests()).hasSize(3);
		}
	}

	@Test
	void replyPastTheLengthLimitIsNotSentBack() {
		ScriptedModel model = new ScriptedModel("x".repeat(101), GOOD);
		Starter.guard(Cities.class, model, Starter.CITY, "guardrail.defaults.max-length=100").city("q");
		assertThat(model.texts(1).get(1)).doesNotContain("xxx");
	}

	@Test
	void responseFormatThatTheUserSetStays() {
		ScriptedModel model = new ScriptedModel("No.", GOOD).takingSchemas(true);
		Starter
			.guard(Starter.builder(Cities.class, model)
				.chatRequestTransformer((request) -> request.toBuilder().responseFormat(ResponseFormat.JSON).build()),
					Starter.CITY)
			.city("q");
		assertThat(model.requests()).extracting(ChatRequest::responseFormat)
			.containsExactly(ResponseFormat.JSON, ResponseFormat.JSON);
	}

	@Test
	void envelopeIsTakenOffOnlyWhereItWasAskedFor() {
		ScriptedModel model = new ScriptedModel("{\"values\":[" + GOOD + "]}");
		Cities service = Starter.guard(Cities.class, model, Starter.CITY);
		Starter.invalidReply(catchThrowable(() -> service.all("q")));
		model.takingSchemas(true);
		assertThat(service.all("q")).containsExactly(new City("Oslo"));
	}

	@Test
	void asyncCallReturnsBeforeTheModelAnswersAndRepromptsWithoutAThread() {
		CompletableFuture<ChatResponse> first = new CompletableFuture<>();
		CompletableFuture<ChatResponse> second = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel(first, second);
		CompletableFuture<City> city = Starter.guard(Cities.class, model, Starter.CITY).later("q");
		await().until(() -> model.requests().size() == 1);
		// Were the reprompt to block, this thread would never come back.
		first.complete(ScriptedModel.response(AiMessage.from("No."), FinishReason.STOP));
		await().until(() -> model.requests().size() == 2);
		assertThat(city).isNotDone();
		second.complete(ScriptedModel.response(AiMessage.from(GOOD), FinishReason.STOP));
		assertThat(Streams.outcome(city)).isEqualTo(new City("Oslo"));
	}

	@Test
	void cancellationReachesTheRepromptInFlight() {
		CompletableFuture<ChatResponse> inFlight = new CompletableFuture<>();
		ScriptedModel model = new ScriptedModel("No.", inFlight);
		CompletableFuture<City> city = Starter.guard(Cities.class, model, Starter.CITY).later("q");
		await().until(() -> model.requests().size() == 2);
		city.cancel(true);
		await().until(inFlight::isCancelled);
		assertThat(model.requests()).hasSize(2);
	}

	interface Cities {

		City city(String text);

		Result<City> result(String text);

		List<City> all(String text);

		CompletableFuture<City> later(String text);

	}

}
