package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.Level;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.core.ResolvableType;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * An enum, a boolean, a number or a time as the whole answer.
 */
class LoneValueTests {

	@ParameterizedTest
	@ValueSource(strings = { "HIGH", "high", " High.\n", "`HIGH`", "`high`", "'HIGH'", "“HIGH”", "**HIGH**",
			"**High.**", "_HIGH_.", "***`HIGH`***", "HIGH。", "\uFEFFHIGH", "```\nHIGH\n```", "```json\n`HIGH`\n```",
			"```HIGH```", "```HIGH\n```", "<think>LOW? {`value`:`LOW`}</think>\nHIGH", "LOW\n</think>\n**HIGH**",
			"HIGH<|end|>", "{`value`:`HIGH`}", "Sure:\n```json\n{`value`: `HIGH`}\n```\nIt is not LOW, since it burns.",
			"{`value`:`HIGH`}\nhigh", "Draft: {`value`:`LOW`} Final: {`value`:`HIGH`}",
			"{`value`:`HIGH`}<think>\nLOW\n</think>" })
	void constantIsReadAloneOrInAnEnvelope(String reply) {
		assertThat(Readings.of(Level.class, reply)).isEqualTo(Reading.accepted(Level.HIGH, "\"HIGH\""));
	}

	@ParameterizedTest
	@ValueSource(strings = { "[HIGH]", "[[HIGH]]", "(high)", "**[HIGH]**.", "【HIGH】", "[`HIGH`]", "HIGH।", "HIGH۔",
			"HIGH։", "HIGH።", "HIGH．" })
	void constantMayStandInBracketsOrEndInAnyFullStop(String reply) {
		assertThat(Readings.value(Level.class, reply)).isEqualTo(Level.HIGH);
	}

	@ParameterizedTest
	@ValueSource(strings = { "：", "： ", ":", "﹕", "፦", ": " })
	void colonOfAnyScriptOpensACorrection(String colon) {
		assertThat(Replies.outcomes(Level.class, "{`value`:`LOW`}\n更正" + colon + "HIGH。谢谢"))
			.containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(int.class, "{`value`:12}\n訂正" + colon + "15")).containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(int.class, "{`value`:12}\n理由" + colon + "12箱ある。")).containsOnly(12);
	}

	@Test
	void bracketsAndColonsThatMeanSomethingElseAreNoDecoration() {
		assertThat(Replies.outcomes(int.class, "[42]")).containsOnly(42);
		assertThat(Replies.outcomes(int.class, "(42)")).containsOnly(Kind.NO_JSON);
		assertThat(Replies.outcomes(int.class, "{`value`:12}\nCounted at 10:15\nSource: [1]")).containsOnly(12);
	}

	@Test
	void yesAndNoAreBooleansOnlyAlone() {
		assertThat(Replies.outcomes(boolean.class, "**YES**.")).containsOnly(true);
		assertThat(Replies.outcomes(boolean.class, "no")).containsOnly(false);
		assertThat(Replies.outcomes(boolean.class, "Yes and no")).containsOnly(Kind.NO_JSON);
		assertThat(Replies.outcomes(boolean.class, "{`value`:`yes`}")).containsOnly(Kind.WRONG_TYPE);
		assertThat(Replies.outcomes(boolean.class, "{`value`:true}\nCorrection: no")).containsOnly(Kind.AMBIGUOUS);
	}

	@Test
	void exponentIsFineWhereTheNumberIsWhole() {
		assertThat(Replies.outcomes(int.class, "1.2E3")).containsOnly(1200);
		assertThat(Replies.outcomes(long.class, "-1200e-2")).containsOnly(-12L);
		assertThat(Replies.outcome(int.class, "{`value`:1e+3}")).isEqualTo(1000);
		assertThat(Replies.outcomes(int.class, "1e-1")).containsOnly(Kind.WRONG_TYPE);
		assertThat(Replies.outcomes(int.class, "3e9")).containsOnly(Kind.WRONG_TYPE);
		assertThat(Replies.outcomes(BigInteger.class, "1e999999999")).containsOnly(Kind.LIMIT_EXCEEDED);
	}

	@ParameterizedTest
	@ValueSource(strings = { "It is HIGH", "HIGH because it burns", "not HIGH", "LOW or HIGH", "LOW, HIGH", "LOW\nHIGH",
			"<`LOW` or `HIGH`>", "HIGH?", "HIGH...", "~~HIGH~~", "**HIGH", "HIG", "MEDIUM", "- HIGH", "Level: HIGH",
			"HI<think>a</think>GH", "<think>HIGH</think>", "HIGH</think>", "Not this:\n```\n`HIGH`\n```" })
	void constantIsNeverPickedOutOfOtherText(String reply) {
		assertThat(Readings.problem(Level.class, reply)).satisfies((problem) -> {
			assertThat(problem.kind()).isEqualTo(Kind.NO_JSON);
			assertThat(problem.message())
				.endsWith("answer {\"value\": ...} with \"LOW\" or \"HIGH\" in place of the dots");
		});
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '~', value = { "{`value`:`high`} | UNKNOWN_CONSTANT",
			"{`value`:`**HIGH**`} | UNKNOWN_CONSTANT", "{`value`:1} | UNKNOWN_CONSTANT", "1 | UNKNOWN_CONSTANT",
			"`1` | UNKNOWN_CONSTANT", "[`LOW`,`HIGH`] | UNKNOWN_CONSTANT", "{`value`:[`HIGH`]} | UNKNOWN_CONSTANT",
			"null | NULL_VALUE", "{`value`:null} | NULL_VALUE", "{} | WRONG_TYPE", "{`level`:`HIGH`} | WRONG_TYPE",
			"{`value`:`HIGH`,`why`:`a`} | UNKNOWN_PROPERTY", "{`value`:`HIGH`,`value`:`LOW`} | UNKNOWN_PROPERTY",
			"{`value`:{`value`:`HIGH`}} | UNKNOWN_PROPERTY", "{`value`:HIGH} | SYNTAX", "{`value`:`HIGH` | TRUNCATED",
			"HIGH<think> | TRUNCATED" })
	void jsonMustBeExact(String reply, Kind kind) {
		assertThat(Readings.problem(Level.class, reply).kind()).isEqualTo(kind);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`value`:`LOW`}\nHIGH", "{`value`:`LOW`} high.", "HIGH\n{`value`:`LOW`}",
			"HIGH\n```json\n{`value`:`LOW`}\n```", "{`value`:`LOW`}\n```\n`HIGH`\n```",
			"{`value`:`LOW`}\n**Final answer:** HIGH", "{`value`:`LOW`}\n**Final answer: HIGH**",
			"{`value`:`LOW`} Wait, I meant **HIGH**!", "{`value`:`LOW`}\nSo the answer is `HIGH`.\nThanks.",
			"{`value`:`LOW`}{`value`:`HIGH`}", "{`value`:`LOW`} or {`value`:`HIGH`}",
			"{`value`:`LOW`} No, the level is HIGH because it burns.", "{`value`:`LOW`} Final: {`answer`: `HIGH`}",
			"{`value`:`LOW`}\n<answer>HIGH</answer>" })
	void envelopeMustNotBeContradicted(String reply) {
		assertThat(Readings.problem(Level.class, reply).kind()).isEqualTo(Kind.AMBIGUOUS);
	}

	@Test
	void letterCaseCountsWhereItTellsConstantsApart() {
		assertThat(Readings.value(Unit.class, "mB")).isEqualTo(Unit.MILLI);
		assertThat(Readings.value(Unit.class, "**MB**")).isEqualTo(Unit.MEGA);
		assertThat(Readings.problem(Unit.class, "mb").kind()).isEqualTo(Kind.NO_JSON);
	}

	@Test
	void constantsAreThoseThatJacksonReads() {
		assertThat(Readings.of(Unit.class, "Sq. Ft.")).isEqualTo(Reading.accepted(Unit.AREA, "\"sq. ft.\""));
		assertThat(Readings.of(Unit.class, "{`value`:`feet`}")).isEqualTo(Reading.accepted(Unit.AREA, "\"sq. ft.\""));
		assertThat(Readings.of(Stars.class, "**5**")).isEqualTo(Reading.accepted(Stars.FIVE, "5"));
		assertThat(Readings.problem(Stars.class, "0").kind()).isEqualTo(Kind.UNKNOWN_CONSTANT);
		assertThat(Readings.problem(Topic.class, "It is about SPORT").kind()).isEqualTo(Kind.NO_JSON);
	}

	@Test
	void repairTakesTheTypesNameForAnEnvelope() {
		assertThat(Replies.outcome(Level.class, "So {`level`: `HIGH`}", "repair")).isEqualTo(Level.HIGH);
	}

	@Test
	void collectionOfConstantsIsJson() {
		Type levels = ResolvableType.forClassWithGenerics(Set.class, Level.class).getType();
		assertThat(Replies.outcomes(levels, "These: [`LOW`, `HIGH`]")).containsOnly(Set.of(Level.LOW, Level.HIGH));
		assertThat(Replies.outcomes(levels, "[`low`]")).containsOnly(Kind.UNKNOWN_CONSTANT);
		assertThat(Replies.outcomes(levels, "LOW")).containsOnly(Kind.NO_JSON);
	}

	@ParameterizedTest
	@ValueSource(strings = { "true", "True", "TRUE.", "`true`", "{`value`:true}", "{`value`:`true`}" })
	void booleanIsRead(String reply) {
		assertThat(List.of(Readings.of(boolean.class, reply), Readings.of(Boolean.class, reply)))
			.containsOnly(Reading.accepted(true, "true"));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			value = { "yes sir | NO_JSON", "not true | NO_JSON", "true or false | NO_JSON", "1 | WRONG_TYPE",
					"` ` | WRONG_TYPE", "{`value`:0} | WRONG_TYPE", "null | NULL_VALUE",
					"{`value`:`null`} | WRONG_TYPE", "{`value`:true} Actually, false. | AMBIGUOUS" })
	void booleanIsNotGuessed(String reply, Kind kind) {
		assertThat(Readings.problem(boolean.class, reply).kind()).isEqualTo(kind);
	}

	@ParameterizedTest
	@ValueSource(strings = { "-3", "-3.", "**-3**", "`-3`", "-3.0", "{`value`:-3}", "{`value`:`-3`}", "{`value`:-3.00}",
			"{`value`:-3}, from 4 less 7" })
	void integerIsRead(String reply) {
		assertThat(Readings.of(int.class, reply)).isEqualTo(Reading.accepted(-3, "-3"));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			value = { "1,000 | WRONG_TYPE", "1.000 | WRONG_TYPE", "12.5 | WRONG_TYPE", "{`value`:12.5} | WRONG_TYPE",
					"007 | WRONG_TYPE", "`007` | WRONG_TYPE", "1.25e1 | WRONG_TYPE", ".5 | WRONG_TYPE",
					"3000000000 | WRONG_TYPE", "1 000 | NO_JSON", "3.. | NO_JSON", "- 3 | NO_JSON", "3% | NO_JSON",
					"$3 | NO_JSON", "3-4 | NO_JSON", "1/2 | NO_JSON", "2*3* | NO_JSON", "three | NO_JSON",
					"3 apples | NO_JSON", "{`value`:1,000} | SYNTAX", "{`value`:1} No, 1,000 | AMBIGUOUS" })
	void integerIsNotGuessed(String reply, Kind kind) {
		assertThat(Readings.problem(int.class, reply).kind()).isEqualTo(kind);
	}

	@Test
	void numberKeepsItsDigitsAndItsRange() {
		assertThat(Readings.value(BigDecimal.class, "12.50.")).isEqualTo(new BigDecimal("12.50"));
		assertThat(Readings.problem(byte.class, "200").message()).endsWith("out of range");
		assertThat(Readings.problem(double.class, "1e999").message()).endsWith("out of range");
		assertThat(Readings.problem(double.class, "`NaN`").kind()).isEqualTo(Kind.WRONG_TYPE);
		assertThat(Readings.problem(double.class, "1,5").message()).isEqualTo("expected a number, got \"1,5\"");
	}

	@Test
	void strictTakesAValueAloneButNoCoercion() {
		assertThat(Replies.outcome(int.class, "**3**", "strict")).isEqualTo(3);
		assertThat(Replies.outcome(int.class, "{`value`:`3`}", "strict")).isEqualTo(Kind.WRONG_TYPE);
		assertThat(Replies.outcome(int.class, "3.0", "strict")).isEqualTo(3);
	}

	@Test
	void timeIsIsoText() {
		assertThat(Readings.of(LocalDate.class, "**2025-05-02**."))
			.isEqualTo(Reading.accepted(LocalDate.of(2025, 5, 2), "\"2025-05-02\""));
		assertThat(Readings.value(Duration.class, "{`value`:`PT1.5S`}")).isEqualTo(Duration.ofMillis(1500));
		assertThat(Readings.value(ZoneId.class, "Europe/Oslo.")).isEqualTo(ZoneId.of("Europe/Oslo"));
		assertThat(Readings.problem(LocalDate.class, "02/05/2025").message()).contains("YYYY-MM-DD");
		assertThat(Readings.problem(LocalDate.class, "On 2025-05-02").kind()).isEqualTo(Kind.NO_JSON);
		assertThat(Readings.problem(Instant.class, "1700000000").kind()).isEqualTo(Kind.WRONG_TYPE);
		assertThat(Readings.problem(LocalDate.class, "{`value`:`2025-05-02`}\n2025-05-03").kind())
			.isEqualTo(Kind.AMBIGUOUS);
	}

	enum Unit {

		@JsonProperty("mB")
		MILLI,

		@JsonProperty("MB")
		MEGA,

		@JsonProperty("sq. ft.")
		@JsonAlias("feet")
		AREA

	}

	enum Stars {

		ONE, FIVE;

		@JsonValue
		int count() {
			return (this == ONE) ? 1 : 5;
		}

	}

	enum Topic {

		SPORT, OTHER;

		@JsonCreator
		static Topic of(String text) {
			return text.equals("SPORT") ? SPORT : OTHER;
		}

	}

}
