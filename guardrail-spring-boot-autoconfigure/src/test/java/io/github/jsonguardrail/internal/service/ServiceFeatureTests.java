package io.github.jsonguardrail.internal.service;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.InputGuardrail;
import dev.langchain4j.guardrail.InputGuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.listener.ChatModelRequestContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.moderation.Moderation;
import dev.langchain4j.model.moderation.ModerationModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.observability.api.listener.AiServiceCompletedListener;
import dev.langchain4j.observability.api.listener.AiServiceRequestIssuedListener;
import dev.langchain4j.observability.api.listener.AiServiceResponseReceivedListener;
import dev.langchain4j.observability.api.listener.OutputGuardrailExecutedListener;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Moderate;
import dev.langchain4j.service.ModerationException;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.guardrail.InputGuardrails;
import dev.langchain4j.service.guardrail.OutputGuardrails;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

/**
 * The rest of an AI service works as it does without the starter.
 */
class ServiceFeatureTests {

	private static final String OSLO = "{\"name\":\"Oslo\"}";

	private static final String ROME = "{\"name\":\"Rome\"}";

	static Stream<Named<Function<Cities, Object>>> calls() {
		return Stream.of(Named.of("blocking", (service) -> service.city("q")),
				Named.of("in a result", (service) -> Streams.outcome(service.result("q"))),
				Named.of("async", (service) -> Streams.outcome(service.later("q"))));
	}

	private static Cities guard(ScriptedModel model, UnaryOperator<AiServices<Cities>> features) {
		return Starter.guard(
				features
					.apply(Starter.builder(Cities.class, model).moderationModel(moderation(Moderation.notFlagged()))),
				Starter.CITY);
	}

	@Test
	void toolCallInAnswerToARepromptRunsOnceAndIsInTheResult() {
		Atlas atlas = new Atlas();
		ScriptedModel model = new ScriptedModel("No.", ScriptedModel.toolCall("lookUp"), OSLO);
		Result<City> result = guard(model, (builder) -> builder.tools(atlas)).result("q");
		assertThat(result.content()).isEqualTo(new City("Oslo"));
		assertThat(result.toolExecutions()).extracting(ToolExecution::result).containsExactly("Oslo");
		assertThat(result.tokenUsage().totalTokenCount()).isEqualTo(45);
		assertThat(atlas.calls).hasValue(1);
		assertThat(model.texts(2)).hasSize(3).first().isEqualTo(model.texts(0).get(0));
	}

	@ParameterizedTest
	@MethodSource("calls")
	void maxAttemptsHoldsAcrossToolRounds(Function<Cities, Object> call) {
		AiMessage tool = ScriptedModel.toolCall("lookUp");
		ScriptedModel model = new ScriptedModel("No.", tool, "No.", tool, "No.", OSLO);
		Cities service = guard(model, (builder) -> builder.tools(new Atlas()));
		InvalidReplyException failure = Starter.invalidReply(catchThrowable(() -> call.apply(service)));
		assertThat(model.requests()).hasSize(5);
		assertThat(failure.tokenUsage().totalTokenCount()).isEqualTo(75);
	}

	@Test
	void toolThatReturnsImmediatelyLeavesNoReplyToCheck() {
		Result<City> result = guard(new ScriptedModel(ScriptedModel.toolCall("stop")),
				(builder) -> builder.tools(new Stopper()))
			.result("q");
		assertThat(result.content()).isNull();
		assertThat(result.toolExecutions()).hasSize(1);
	}

	@Test
	void toolCanCallTheSameServiceAgain() {
		AtomicReference<Cities> service = new AtomicReference<>();
		ScriptedModel model = new ScriptedModel(ScriptedModel.toolCall("ask"), "No.", ROME, "No.", "No.", OSLO);
		ToolExecutor ask = (request, memoryId) -> service.get().city("inner").name();
		service.set(
				guard(model, (builder) -> builder.tools(Map.of(ToolSpecification.builder().name("ask").build(), ask))));
		assertThat(service.get().city("outer")).isEqualTo(new City("Oslo"));
		assertThat(model.texts(3)).last().isEqualTo("Rome");
	}

	@ParameterizedTest
	@MethodSource("calls")
	void ownOutputGuardrailSeesCleanJsonAndCanReprompt(Function<Cities, Object> call) {
		List<String> seen = new CopyOnWriteArrayList<>();
		OutputGuardrail noOslo = new OwnGuardrail((guardrail, text) -> (seen.add(text) && text.contains("Oslo"))
				? guardrail.reprompt("no", "Not Oslo.") : guardrail.success());
		ScriptedModel model = new ScriptedModel("Sure: " + OSLO, "No.", "Then " + ROME);
		assertThat(call.apply(guard(model, (builder) -> builder.outputGuardrails(noOslo)))).isEqualTo(new City("Rome"));
		assertThat(seen).containsExactly(OSLO, ROME);
	}

	@ParameterizedTest
	@MethodSource("calls")
	void textThatAnOwnGuardrailRewritesIsCheckedAgain(Function<Cities, Object> call) {
		Cities mended = guard(new ScriptedModel(OSLO), (builder) -> builder
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> guardrail.successWith(ROME))));
		assertThat(call.apply(mended)).isEqualTo(new City("Rome"));
		Cities spoilt = guard(new ScriptedModel(OSLO), (builder) -> builder
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> guardrail.successWith("{\"NAME\":\"x\"}"))));
		Starter.invalidReply(catchThrowable(() -> call.apply(spoilt)));
	}

	@Test
	void guardrailsFromAnnotationsStay() {
		ScriptedModel model = new ScriptedModel(OSLO);
		assertThat(guard(model, UnaryOperator.identity()).annotated("q")).isEqualTo(new City("Rome"));
		assertThat(model.texts(0).get(0)).startsWith("masked");
	}

	@Test
	void repromptsCarryWhatTheTransformerAndTheRetrieverMadeOfTheRequest() {
		ScriptedModel model = new ScriptedModel("No.", OSLO);
		UnaryOperator<ChatRequest> mask = (request) -> request.toBuilder()
			.messages(UserMessage.from(ScriptedModel.texts(request.messages()).get(0).replace("4111", "****")))
			.build();
		Result<City> result = guard(model, (builder) -> builder.chatRequestTransformer(mask)
			.contentRetriever((query) -> List.of(Content.from("a fact")))).result("card 4111");
		assertThat(model.texts(1).get(0)).contains("card ****", "a fact").doesNotContain("4111");
		assertThat(result.sources()).hasSize(1);
	}

	@Test
	void flaggedInputIsNotRepromptedAndEndsInModerationException() {
		ScriptedModel model = new ScriptedModel("I cannot help with that.");
		Cities service = guard(model, (builder) -> builder.moderationModel(moderation(Moderation.flagged("bad"))));
		assertThatExceptionOfType(ModerationException.class).isThrownBy(() -> service.moderated("q"));
		assertThat(model.requests()).hasSize(1);
	}

	@Test
	void clearedInputIsReprompted() {
		Cities service = guard(new ScriptedModel("No.", OSLO), UnaryOperator.identity());
		assertThat(service.moderated("q")).isEqualTo(new City("Oslo"));
	}

	private static ModerationModel moderation(Moderation verdict) {
		return new ModerationModel() {

			@Override
			public Response<Moderation> moderate(List<ChatMessage> messages) {
				return Response.from(verdict);
			}

		};
	}

	@ParameterizedTest
	@MethodSource("calls")
	void modelListenerSeesEachCallAndServiceListenersOneExchange(Function<Cities, Object> call) {
		List<String> events = new CopyOnWriteArrayList<>();
		ScriptedModel model = new ScriptedModel("No.", OSLO);
		model.listeners().add(new ChatModelListener() {

			@Override
			public void onRequest(ChatModelRequestContext context) {
				events.add("model");
			}

		});
		call.apply(guard(model,
				(builder) -> builder.registerListeners(
						(AiServiceRequestIssuedListener) (event) -> events.add("request"),
						(OutputGuardrailExecutedListener) (event) -> events.add("check " + event.result().isSuccess()),
						(AiServiceResponseReceivedListener) (event) -> events
							.add("response " + event.response().tokenUsage().totalTokenCount()),
						(AiServiceCompletedListener) (event) -> events.add("completed"))));
		await().untilAsserted(() -> assertThat(events).containsExactly("request", "model", "check false", "model",
				"check true", "response 30", "completed"));
	}

	interface Cities {

		City city(String text);

		Result<City> result(String text);

		CompletableFuture<City> later(String text);

		@Moderate
		City moderated(String text);

		@InputGuardrails(Mask.class)
		@OutputGuardrails(ToRome.class)
		City annotated(String text);

	}

	public static class Mask implements InputGuardrail {

		@Override
		public InputGuardrailResult validate(UserMessage message) {
			return successWith("masked");
		}

	}

	public static class ToRome implements OutputGuardrail {

		@Override
		public OutputGuardrailResult validate(AiMessage reply) {
			return successWith(ROME);
		}

	}

	static class Stopper {

		@Tool(returnBehavior = ReturnBehavior.IMMEDIATE)
		public String stop() {
			return "stopped";
		}

	}

}
