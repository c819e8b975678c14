package io.github.jsonguardrail;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * {@code chat} and {@code stream}, with no AI service.
 */
class PlainModelTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static final City OSLO = new City("Oslo");

	private static final ChatRequest REQUEST = ChatRequest.builder().messages(UserMessage.from("q")).build();

	private final JsonExtractorOutputGuardrail<City> guardrail = JsonExtractorOutputGuardrail.builder(City.class)
		.build();

	static Stream<Named<BiFunction<JsonExtractorOutputGuardrail<?>, ScriptedModel, Object>>> ways() {
		return Stream.of(Named.of("chat", (guardrail, model) -> guardrail.chat(model, REQUEST)), Named.of("stream",
				(guardrail, model) -> Streams.outcome(guardrail.stream(model.streaming(), REQUEST))));
	}

	@ParameterizedTest
	@MethodSource("ways")
	void callAsksForTheFormatAndReprompts(BiFunction<JsonExtractorOutputGuardrail<?>, ScriptedModel, Object> way) {
		ScriptedModel model = new ScriptedModel("{\"name\":[]}", "Sure: " + GOOD);
		assertThat(way.apply(this.guardrail, model)).isEqualTo(OSLO);
		assertThat(model.texts(1)).satisfiesExactly(
				(question) -> assertThat(question).startsWith("q").contains("<string>"),
				(reply) -> assertThat(reply).isEqualTo("{\"name\":[]}"),
				(reprompt) -> assertThat(reprompt).contains("$.name"));
	}

	@ParameterizedTest
	@MethodSource("ways")
	void callEndsInTheOneExceptionOrTheProviders(
			BiFunction<JsonExtractorOutputGuardrail<?>, ScriptedModel, Object> way) {
		assertThat(Starter.invalidReply(catchThrowable(() -> way.apply(this.guardrail, new ScriptedModel("No."))))
			.attempts()).map((attempt) -> attempt.problems().get(0).kind())
			.containsExactly(Problem.Kind.NO_JSON, Problem.Kind.NO_JSON, Problem.Kind.NO_JSON);
		RuntimeException error = new RateLimitException("slow down");
		assertThat(catchThrowable(() -> way.apply(this.guardrail, new ScriptedModel("No.", error)))).isSameAs(error);
	}

	@ParameterizedTest
	@MethodSource("ways")
	void overridesOfASubclassApply(BiFunction<JsonExtractorOutputGuardrail<?>, ScriptedModel, Object> way) {
		ScriptedModel model = new ScriptedModel("No.", GOOD);
		assertThat(way.apply(new Terse(), model)).isEqualTo(OSLO);
		assertThat(model.texts(1)).endsWith("Again!");
	}

	@ParameterizedTest
	@MethodSource("ways")
	void beanFollowsItsConfigurationRulesAndMeters(
			BiFunction<JsonExtractorOutputGuardrail<?>, ScriptedModel, Object> way) {
		for (ApplicationContextRunner runner : List.of(Starter.runner(), Starter.runner().withBean(Terse.class))) {
			ScriptedModel model = new ScriptedModel(GOOD);
			MeterRegistry meters = new SimpleMeterRegistry();
			runner
				.withPropertyValues(Starter.CITY, "guardrail.outputs.city.max-attempts=2",
						"guardrail.defaults.retry.temperature=1")
				.withBean(Never.class)
				.withBean(MeterRegistry.class, () -> meters)
				.run((context) -> {
					Throwable thrown = catchThrowable(() -> way
						.apply(context.getBean("cityGuardrail", JsonExtractorOutputGuardrail.class), model));
					assertThat(Starter.invalidReply(thrown).problems())
						.containsExactly(new Problem("$", Problem.Kind.INVALID_VALUE, "[] [q]"));
					assertThat(model.requests()).map(ChatRequest::temperature).containsExactly(null, 1.0);
					assertThat(meters.get("guardrail.attempts").tag("output", "city").counter().count()).isEqualTo(2);
				});
		}
	}

	@Test
	void messageIsNoTemplate() {
		ScriptedModel model = new ScriptedModel(GOOD);
		this.guardrail.chat(model, "Read {{this}}");
		assertThat(model.texts(0).get(0)).startsWith("Read {{this}}");
	}

	@Test
	void requestWithToolsIsRefused() {
		ScriptedModel model = new ScriptedModel(GOOD);
		ChatRequest request = REQUEST.toBuilder()
			.toolSpecifications(ToolSpecification.builder().name("now").build())
			.build();
		assertThatIllegalArgumentException().isThrownBy(() -> this.guardrail.chat(model, request))
			.withMessageContaining("tools");
		assertThatIllegalArgumentException().isThrownBy(() -> this.guardrail.stream(model.streaming(), request))
			.withMessageContaining("tools");
		assertThat(model.requests()).isEmpty();
	}

	@Test
	void retryModelOfTheOtherKindIsRefused() {
		ScriptedModel model = new ScriptedModel(GOOD);
		assertThatIllegalStateException()
			.isThrownBy(() -> JsonExtractorOutputGuardrail.builder(City.class)
				.retryModel(model)
				.build()
				.stream(model.streaming(), REQUEST))
			.withMessageContaining("has no StreamingChatModel");
	}

	static class Terse extends JsonExtractorOutputGuardrail<City> {

		Terse() {
			super(City.class);
		}

		@Override
		protected String getInvalidJsonReprompt(AiMessage message, String json) {
			return "Again!";
		}

	}

	static class Never implements OutputRule<City> {

		@Override
		public void check(City value, RuleContext context) {
			context.reject("", context.arguments() + " " + ScriptedModel.texts(context.messages()));
		}

	}

}
