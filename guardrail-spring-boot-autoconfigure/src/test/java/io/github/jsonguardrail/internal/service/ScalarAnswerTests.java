package io.github.jsonguardrail.internal.service;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.internal.JsonParsingUtils;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Level;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Enums, scalars and "there is none", as the answers of an AI service.
 */
class ScalarAnswerTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher(Starter.CITY,
			"guardrail.outputs.level.type=" + Starter.TYPES + "Level", "guardrail.outputs.spam.type=Boolean",
			"guardrail.outputs.spam.methods=" + Stream.of("spam", "spamResult", "spamLater")
				.map((name) -> Answers.class.getName() + "." + name)
				.collect(Collectors.joining(",")));

	private static Arguments answer(String name, Function<Answers, Object> call, String alone, String json,
			Object expected) {
		return Arguments.of(Named.of(name, call), alone, json, expected);
	}

	static Stream<Arguments> answers() {
		String oslo = "{\"name\":\"Oslo\"}";
		return Stream.of(answer("enum", (answers) -> answers.level("q"), "**high**.", "\"HIGH\"", Level.HIGH),
				answer("enum in Result", (answers) -> answers.levelResult("q"), "Low", "\"LOW\"", Level.LOW),
				answer("enum in a future", (answers) -> answers.levelLater("q"), "LOW", "\"LOW\"", Level.LOW),
				answer("optional enum", (answers) -> answers.maybeLevel("q"), "low", "\"LOW\"", Optional.of(Level.LOW)),
				answer("boolean", (answers) -> answers.spam("q"), "True.", "true", true),
				answer("boolean in Result", (answers) -> answers.spamResult("q"), "false", "false", false),
				answer("boolean in a future", (answers) -> answers.spamLater("q"), "false", "false", false),
				answer("int", (answers) -> answers.count("q"), "12", "12", 12),
				answer("decimal in Result", (answers) -> answers.price("q"), "9.50", "9.50", new BigDecimal("9.50")),
				answer("date in a future", (answers) -> answers.day("q"), "2030-05-02", "\"2030-05-02\"",
						LocalDate.of(2030, 5, 2)),
				answer("optional", (answers) -> answers.city("q"), oslo, oslo, Optional.of(new City("Oslo"))),
				answer("none", (answers) -> answers.city("q"), "null", "null", Optional.empty()),
				answer("none in Result", (answers) -> answers.cityResult("q"), "null", "null", Optional.empty()),
				answer("optional in a future", (answers) -> answers.cityLater("q"), oslo, oslo,
						Optional.of(new City("Oslo"))));
	}

	@ParameterizedTest
	@MethodSource("answers")
	void answerIsCheckedWithAndWithoutASchemaBesideTheUsersGuardrail(Function<Answers, Object> call, String alone,
			String json, Object expected) {
		for (boolean schema : new boolean[] { false, true }) {
			List<String> seen = new CopyOnWriteArrayList<>();
			ScriptedModel model = new ScriptedModel("Not HIGH, true or 7, I think.", "{}",
					schema ? "{\"value\":" + json + "}" : alone)
				.takingSchemas(schema);
			Answers answers = ATTACHER
				.attach(Starter.builder(Answers.class, model).outputGuardrails(new OwnGuardrail((guardrail, text) -> {
					seen.add(text);
					return guardrail.success();
				})).build());
			assertThat(Streams.outcome(call.apply(answers))).isEqualTo(expected);
			assertThat(model.requests()).hasSize(3).allMatch((request) -> (request.responseFormat() != null) == schema);
			assertThat(seen).containsExactly(json);
		}
	}

	@Test
	void collectionOfADeclaredEnumIsGuarded() {
		ScriptedModel model = new ScriptedModel("[\"high\"]", "[\"HIGH\",\"LOW\"]");
		assertThat(ATTACHER.attach(Starter.builder(Answers.class, model).build()).levels("q"))
			.containsExactlyInAnyOrder(Level.HIGH, Level.LOW);
		assertThat(model.requests()).hasSize(2);
	}

	@Test
	void textThatTheUsersGuardrailRewritesIsCheckedAgain() {
		Answers answers = ATTACHER.attach(Starter.builder(Answers.class, new ScriptedModel("HIGH"))
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> guardrail.successWith("low")))
			.build());
		assertThat(answers.level("q")).isEqualTo(Level.LOW);
		assertThat(
				Starter.invalidReply(
						catchThrowable(
								() -> ATTACHER
									.attach(Starter.builder(Answers.class, new ScriptedModel("3"))
										.outputGuardrails(
												new OwnGuardrail((guardrail, text) -> guardrail.successWith("99")))
										.build())
									.count("q")))
					.problems())
			.map(Problem::kind)
			.containsExactly(Problem.Kind.CONSTRAINT);
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void unguardedMethodOfAGuardedTypeSendsWhatItWouldAlone(boolean schema) {
		assertSendsTheSame(schema, schema ? "{\"value\":true}" : "true", (answers) -> answers.unnamed("q"));
		assertSendsTheSame(schema, "{\"name\":\"Oslo\"}", (answers) -> answers.detached("q"));
		assertSendsTheSame(schema, "{\"name\":\"Oslo\"}", (answers) -> answers.detachedLater("q").join());
	}

	private static void assertSendsTheSame(boolean schema, String reply, Function<Answers, Object> call) {
		ScriptedModel plain = new ScriptedModel(reply).takingSchemas(schema);
		ScriptedModel guarded = new ScriptedModel(reply).takingSchemas(schema);
		assertThat(call.apply(ATTACHER.attach(Starter.builder(Answers.class, guarded).build())))
			.isEqualTo(call.apply(Starter.builder(Answers.class, plain).build()));
		assertThat(guarded.requests()).isEqualTo(plain.requests());
	}

	@Test
	void annotationOnAnInterfaceLeavesScalarsAndEnums() {
		ScriptedModel model = new ScriptedModel("I would say LOW or so");
		Shared shared = Starter.guard(Shared.class, model);
		assertThat(catchThrowable(() -> shared.level("q"))).isNotInstanceOf(OutputGuardrailException.class);
		assertThat(catchThrowable(() -> shared.count("q"))).isNotInstanceOf(OutputGuardrailException.class);
		assertThat(model.requests()).hasSize(2);
	}

	@Test
	void methodsOfOneTypeCanHaveDifferentSettings() {
		Twins twins = Starter.guard(Twins.class, new ScriptedModel("{\"name\":null}"));
		assertThat(twins.lenient("q")).isEqualTo(new City(null));
		assertThat(Starter.invalidReply(catchThrowable(() -> twins.exact("q"))).problems()).map(Problem::kind)
			.containsExactly(Problem.Kind.NULL_VALUE);
		assertThat(Starter.invalidReply(catchThrowable(() -> twins.once("q"))).attempts()).hasSize(1);
		assertThat(Starter.invalidReply(catchThrowable(() -> twins.twice("q"))).attempts()).hasSize(2);
	}

	@Test
	void constraintsOfTheMethodAreAskedForAndChecked() {
		ScriptedModel model = new ScriptedModel("[\" \"]", "[\"a\",\"b\"]");
		assertThat(Starter.guard(Twins.class, model).tags("q")).containsExactly("a", "b");
		assertThat(model.texts(0).get(0)).contains("not blank", "at least 2");
		assertThat(model.texts(1).get(2)).contains("- $: ", "- $[0]: ");
	}

	@Test
	void usersOwnBeanChecksWhatIsInAnOptional() {
		ScriptedModel model = new ScriptedModel("{\"name\":\"Bergen\"}", "{\"name\":\"Oslo\"}", "null");
		Starter.runner()
			.withPropertyValues(Starter.CITY)
			.withBean(OnlyOslo.class)
			.withBean(Answers.class, () -> Starter.builder(Answers.class, model).build())
			.run((context) -> {
				assertThat(context.getBean(Answers.class).city("q")).contains(new City("Oslo"));
				assertThat(context.getBean(Answers.class).city("q")).isEmpty();
			});
	}

	static class OnlyOslo extends JsonExtractorOutputGuardrail<City> {

		OnlyOslo() {
			super(City.class);
		}

		@Override
		protected Optional<JsonParsingUtils.ParsedJson<City>> deserialize(String reply) {
			return super.deserialize(reply).filter((parsed) -> parsed.value().name().equals("Oslo"));
		}

	}

	interface Answers {

		Level level(String text);

		Result<Level> levelResult(String text);

		CompletableFuture<Level> levelLater(String text);

		Optional<Level> maybeLevel(String text);

		Set<Level> levels(String text);

		boolean spam(String text);

		Result<Boolean> spamResult(String text);

		CompletableFuture<Boolean> spamLater(String text);

		boolean unnamed(String text);

		@JsonGuardrail
		@Max(20)
		int count(String text);

		@JsonGuardrail
		Result<BigDecimal> price(String text);

		@JsonGuardrail
		CompletableFuture<LocalDate> day(String text);

		Optional<City> city(String text);

		Result<Optional<City>> cityResult(String text);

		CompletableFuture<Optional<City>> cityLater(String text);

		City guarded(String text);

		@JsonGuardrail(name = "detached", attach = false)
		City detached(String text);

		@JsonGuardrail(name = "detached")
		CompletableFuture<City> detachedLater(String text);

	}

	@JsonGuardrail
	interface Shared {

		Level level(String text);

		int count(String text);

		City city(String text);

	}

	interface Twins {

		@JsonGuardrail(name = "lenient")
		City lenient(String text);

		@JsonGuardrail(name = "exact", strict = true)
		City exact(String text);

		@JsonGuardrail(maxAttempts = 1)
		boolean once(String text);

		@JsonGuardrail(maxAttempts = 2)
		boolean twice(String text);

		@JsonGuardrail
		@Size(min = 2)
		List<@NotBlank String> tags(String text);

	}

}
