package io.github.jsonguardrail;

import java.lang.reflect.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.GuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.internal.JsonParsingUtils;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Ticket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

class JsonExtractorOutputGuardrailTests {

	private static final String OSLO = "{\"name\":\"Oslo\"}";

	private final JsonExtractorOutputGuardrail<City> guardrail = new JsonExtractorOutputGuardrail<>(City.class);

	@Test
	void cleanJsonIsAPlainSuccessWithTheObject() {
		OutputGuardrailResult result = this.guardrail.validate(AiMessage.from(" \n" + OSLO + "\r\n"));
		assertThat(result.result()).isEqualTo(GuardrailResult.Result.SUCCESS);
		assertThat(result.successfulResult()).isEqualTo(new City("Oslo"));
	}

	@Test
	void extractedJsonIsARewriteWithTheObject() {
		OutputGuardrailResult result = this.guardrail.validate(AiMessage.from("Sure: " + OSLO + "."));
		assertThat(result.hasRewrittenResult()).isTrue();
		assertThat(result.successfulText()).isEqualTo(OSLO);
		assertThat(result.successfulResult()).isEqualTo(new City("Oslo"));
	}

	@Test
	void repairedJsonIsARewriteWithTheObject() {
		OutputGuardrailResult result = Replies.guardrail(City.class, "repair")
			.validate(AiMessage.from("{name:'Oslo',}"));
		assertThat(result.successfulText()).isEqualTo(OSLO);
		assertThat(result.successfulResult()).isEqualTo(new City("Oslo"));
	}

	@Test
	void invalidJsonIsARepromptOfTheTwoConstantsWithTheProblemsAsItsCause() {
		OutputGuardrailResult result = this.guardrail.validate(AiMessage.from("No."));
		assertThat(result.getReprompt()).contains(JsonExtractorOutputGuardrail.DEFAULT_REPROMPT_PROMPT);
		GuardrailResult.Failure failure = result.failures().get(0);
		assertThat(failure.message()).isEqualTo("Invalid JSON")
			.isEqualTo(JsonExtractorOutputGuardrail.DEFAULT_REPROMPT_MESSAGE);
		assertThat(((InvalidReplyException) failure.cause()).problems()).extracting(Problem::kind)
			.containsExactly(Problem.Kind.NO_JSON);
	}

	@Test
	void genericTypeKeepsItsElements() {
		assertThat(Replies.read(new JsonExtractorOutputGuardrail<List<City>>(Types.CITIES), "[" + OSLO + "]"))
			.isEqualTo(List.of(new City("Oslo")));
	}

	@Test
	void validateCallsEachProtectedMethodInTurn() {
		List<String> calls = new ArrayList<>();
		JsonExtractorOutputGuardrail<City> subclass = new JsonExtractorOutputGuardrail<>(City.class) {

			@Override
			protected Optional<JsonParsingUtils.ParsedJson<City>> deserialize(String reply) {
				calls.add("deserialize " + reply);
				return Optional.empty();
			}

			@Override
			protected OutputGuardrailResult invokeInvalidJson(AiMessage reply, String json) {
				calls.add("invalid " + json);
				return super.invokeInvalidJson(reply, json);
			}

			@Override
			protected String getInvalidJsonMessage(AiMessage reply, String json) {
				return "message";
			}

			@Override
			protected String getInvalidJsonReprompt(AiMessage reply, String json) {
				return "reprompt";
			}

		};
		OutputGuardrailResult result = subclass.validate(AiMessage.from(OSLO));
		assertThat(calls).containsExactly("deserialize " + OSLO, "invalid " + OSLO);
		assertThat(result.getReprompt()).contains("reprompt");
		assertThat(result.failures().get(0).message()).isEqualTo("message");
	}

	static Stream<Arguments> forgiven() {
		return Stream.of(arguments(City.class, "{`name`:`Oslo`,`zip`:1}"),
				arguments(Hidden.class, "{`shown`:`a`,`hidden`:`b`}"), arguments(Ticket.class, "{`level`:`low`}"),
				arguments(Dated.class, "{`day`:{`year`:2024,`month`:1,`day`:2}}"));
	}

	@ParameterizedTest
	@MethodSource("forgiven")
	void whatLangChain4jsCodecForgivesStaysRejected(Class<?> type, String reply) {
		for (String option : List.of("default", "strict", "repair")) {
			assertThat(Replies.read(type, Replies.json(reply), option)).as(option).isNull();
		}
		assertThat(Replies.read(new JsonExtractorOutputGuardrail<>(type), Replies.json(reply))).isNull();
	}

	@Test
	void typeThatCanNeverBeBoundIsNotReprompted() {
		OutputGuardrailResult result = new JsonExtractorOutputGuardrail<>(Runnable.class)
			.validate(AiMessage.from("{}"));
		assertThat(result.isFatal()).isTrue();
		assertThat(result.isRetry()).isFalse();
	}

	@Test
	void laterChangesToABuilderDoNotReachWhatItBuilt() {
		JsonExtractorOutputGuardrail.Builder<City> builder = JsonExtractorOutputGuardrail.builder(City.class);
		JsonExtractorOutputGuardrail<City> built = builder.build();
		assertThat(Replies.read(builder.repair(true).build(), "{name:'a'}")).isEqualTo(new City("a"));
		assertThat(Replies.read(built, "{name:'a'}")).isNull();
	}

	@Test
	void concurrentRepliesKeepTheirOwnProblems() {
		assertThat(IntStream.range(0, 5000).parallel())
			.allMatch((i) -> Replies.problems(this.guardrail, "{\"name\":\"\",\"k" + i + "\":0}")
				.get(0)
				.path()
				.equals("$.k" + i));
	}

	@Test
	void laterGuardrailCanRepromptAfterCleanJson() {
		OutputGuardrail noOslo = new OwnGuardrail(
				(own, text) -> text.contains("Oslo") ? own.reprompt("no", "Another.") : own.success());
		Ordinary service = Starter.builder(Ordinary.class, new ScriptedModel(OSLO, "{\"name\":\"Rome\"}"))
			.outputGuardrails(this.guardrail, noOslo)
			.build();
		assertThat(service.city("q")).isEqualTo(new City("Rome"));
	}

	static Stream<Arguments> ordinaryCalls() {
		Function<Ordinary, Object> city = (service) -> service.city("q");
		Function<Ordinary, Object> result = (service) -> service.result("q");
		Function<Ordinary, Object> later = (service) -> service.later("q");
		Function<Ordinary, Object> text = (service) -> service.text("q");
		Function<Ordinary, Object> list = (service) -> service.list("q");
		return Stream.of(arguments(City.class, OSLO, city, new City("Oslo")),
				arguments(City.class, OSLO, result, new City("Oslo")),
				arguments(City.class, OSLO, later, new City("Oslo")), arguments(City.class, OSLO, text, OSLO),
				arguments(Types.CITIES, "[" + OSLO + "]", list, List.of(new City("Oslo"))));
	}

	@ParameterizedTest(name = "{index}")
	@MethodSource("ordinaryCalls")
	void worksAsAnOrdinaryOutputGuardrail(Type type, String json, Function<Ordinary, Object> call, Object expected) {
		ScriptedModel model = new ScriptedModel("No.", "Sure: " + json).takingSchemas(true);
		Ordinary service = Starter.builder(Ordinary.class, model)
			.outputGuardrails(new JsonExtractorOutputGuardrail<>(type))
			.build();
		assertThat(Streams.outcome(call.apply(service))).isEqualTo(expected);
		assertThat(model.requests()).hasSize(2);
	}

	interface Ordinary {

		City city(String text);

		Result<City> result(String text);

		CompletableFuture<City> later(String text);

		String text(String text);

		List<City> list(String text);

	}

	static class Hidden {

		public String shown;

		private String hidden;

	}

	record Dated(LocalDate day) {
	}

}
