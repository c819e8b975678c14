package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.langchain4j.internal.JsonSchemaElementUtils;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Contact;
import io.github.jsonguardrail.support.Types.Level;
import jakarta.validation.constraints.Min;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.core.ResolvableType;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * An {@code Optional} as the answer, which lets a model say that there is none.
 */
class OptionalAnswerTests {

	private static final Type CITY = optional(City.class);

	private static Type optional(Type content) {
		return ResolvableType.forClassWithGenerics(Optional.class, ResolvableType.forType(content)).getType();
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:null,`phone`:null}", "{`phone`:` `,`name`:` `}",
			"Nobody: {`value`:{`name`:`\\n`,`phone`:null}}" })
	void objectWithEachPropertyBlankSaysThatThereIsNone(String reply) {
		assertThat(Replies.outcomes(optional(Contact.class), reply)).containsOnly(Optional.empty());
	}

	@Test
	void objectThatIsOnlyPartlyBlankIsNotNone() {
		assertThat(Replies.outcomes(optional(Contact.class), "{`name`:null}")).containsOnly(Kind.NULL_VALUE);
		assertThat(Replies.outcomes(optional(Contact.class), "{`name`:` `,`phone`:`1`}"))
			.containsOnly(Optional.of(new Contact(" ", "1")));
		assertThat(Replies.outcomes(CITY, "{`name`:` `,`zip`:` `}")).containsOnly(Kind.UNKNOWN_PROPERTY);
		assertThat(Replies.outcomes(CITY, "{`name`:`Oslo`} Or else {`name`:` `}")).containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(optional(Map.class), "{`a`:` `}")).containsOnly(Optional.of(Map.of("a", " ")));
		assertThat(Replies.outcome(optional(Types.WORDS), "[null]"))
			.isEqualTo(Optional.of(Collections.singletonList(null)));
	}

	@ParameterizedTest
	@ValueSource(strings = { "null", "NULL", "**null**.", "```json\nnull\n```", "{`value`: null}",
			"There is none: {`value`:null}", "<think>{`name`:`Oslo`}</think>\nnull" })
	void nullSaysThatThereIsNone(String reply) {
		assertThat(List.of(City.class, Level.class, Integer.class, LocalDate.class, String.class, Types.CITIES,
				Map.class, Price.class, Types.Figure.class))
			.allSatisfy((type) -> assertThat(Readings.of(optional(type), reply))
				.isEqualTo(Reading.accepted(Optional.empty(), "null")));
	}

	@Test
	void lateNoneDoesNotBeatAnAnswerWithASlip() {
		Type type = ResolvableType.forClassWithGenerics(Optional.class, City.class).getType();
		assertThat(Replies.outcomes(type, "{`name`:`Oslo`,} Otherwise I would give {`value`:null}"))
			.containsOnly(Problem.Kind.AMBIGUOUS);
	}

	@Test
	void valueIsWrapped() {
		assertThat(Readings.of(CITY, "{`value`: {`name`:`Oslo`}}"))
			.isEqualTo(Reading.accepted(Optional.of(new City("Oslo")), "{\"name\":\"Oslo\"}"));
		assertThat(Readings.value(CITY, "Not null: {`name`:`Oslo`} and null is not needed"))
			.isEqualTo(Optional.of(new City("Oslo")));
		assertThat(Readings.value(optional(Level.class), "low")).isEqualTo(Optional.of(Level.LOW));
		assertThat(Readings.value(optional(Types.CITIES), "[]")).isEqualTo(Optional.of(List.of()));
		assertThat(Readings.value(optional(String.class), "`null`")).isEqualTo(Optional.of("null"));
	}

	@Test
	void contentIsChecked() {
		assertThat(Replies.outcomes(optional(Price.class), "{`value`: 0}")).containsOnly(Kind.CONSTRAINT);
		assertThat(Replies.outcomes(CITY, "{`name`:`Oslo`,`size`:1}")).containsOnly(Kind.UNKNOWN_PROPERTY);
		assertThat(Replies.outcomes(optional(Lenient.class), "{`value`:{`name`:`a`},`sure`:true}"))
			.containsOnly(Kind.UNKNOWN_PROPERTY);
	}

	@Test
	void propertyNamedValueIsNoEnvelopeUnlessOneWasAskedFor() {
		assertThat(Replies.outcomes(optional(Price.class), "{`value`: 5}")).containsOnly(Optional.of(new Price(5)));
		assertThat(Replies.guardrail(optional(Price.class))
			.chat(new ScriptedModel("{\"value\":{\"value\":5}}"), Calls.ENVELOPED))
			.isEqualTo(Optional.of(new Price(5)));
	}

	@ParameterizedTest
	@ValueSource(
			strings = { "{}", "{`value`: { }}", "```json\n{}\n```", "{`name`:`Oslo`} Correction:\n```json\n{}\n```" })
	void objectWithNoValuesIsRejected(String reply) {
		assertThat(Readings.problem(CITY, reply)).satisfies((problem) -> {
			assertThat(problem.kind()).isEqualTo(Kind.NULL_VALUE);
			assertThat(problem.message()).endsWith("where there is none, answer null alone");
		});
	}

	@ParameterizedTest
	@ValueSource(strings = { "No city is named.", "It is not null", "None", "N/A" })
	void noneIsNotGuessed(String reply) {
		assertThat(Replies.problems(CITY, reply).get(0).kind()).isIn(Kind.NO_JSON, Kind.SYNTAX);
	}

	@ParameterizedTest
	@ValueSource(strings = { "\nnull", " null", "\nFinal answer: null", " No, there is none.\n```json\nnull\n```",
			"\nThat is a person, so the answer is **null**.", "\nI will return null.", "\nFinal: None", " or null",
			"\nnull (no city is named)", "\nFinal answer: null, since that is a person.",
			" With no city I would answer {`value`: null}.", " Final: {}", "\n{`value`:null}" })
	void draftDoesNotBeatAFinalNull(String sequel) {
		assertThat(Replies.outcomes(CITY, "{`name`:`Bergen`}" + sequel)).containsOnly(Kind.AMBIGUOUS);
	}

	@Test
	void constantBeatsASpellingOfNull() {
		Type type = optional(Blank.class);
		assertThat(Replies.outcomes(type, "None")).containsOnly(Optional.of(Blank.NONE));
		assertThat(Readings.value(type, "NULL")).isEqualTo(Optional.of(Blank.NULL));
		assertThat(Readings.value(type, "null")).isEqualTo(Optional.empty());
		assertThat(Readings.problem(type, "Null").message()).endsWith("where there is none, answer {\"value\": null}");
	}

	@Test
	void formatSaysHowToAnswerThatThereIsNone() {
		assertThat(Calls.outline(CITY))
			.isEqualTo("{\n  \"name\": <string>\n}\nWhere there is none, answer null alone.");
		assertThat(Calls.outline(CITY, Calls.ENVELOPED)).startsWith("{\n  \"value\": {")
			.endsWith("Where there is none, answer {\"value\": null}.");
	}

	@Test
	void schemaAllowsNullInTheEnvelopeAlsoInStrictMode() {
		assertThat(List.of(City.class, Level.class, Integer.class, Types.CITIES, Types.Tree.class, Types.Figure.class))
			.allSatisfy((type) -> {
				JsonObjectSchema root = (JsonObjectSchema) Calls.schema(optional(type)).rootElement();
				assertThat(root.properties()).containsOnlyKeys("value");
				assertThat(root.required()).containsExactly("value");
				assertThat(JsonSchemaElementUtils.toMap(root, true)).extracting("properties.value.anyOf")
					.asString()
					.endsWith("{type=null}]");
			});
	}

	record Price(@Min(1) int value) {
	}

	@JsonIgnoreProperties(ignoreUnknown = true)
	record Lenient(String name) {
	}

	enum Blank {

		NONE, NULL

	}

}
