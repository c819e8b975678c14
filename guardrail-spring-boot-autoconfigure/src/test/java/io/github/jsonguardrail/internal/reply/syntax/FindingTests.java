package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Which part of a reply is its answer. Backticks stand for double quotes.
 */
class FindingTests {

	@ParameterizedTest
	@ValueSource(strings = { "For example {`name`:`x`}. Final answer: {`name`:`Oslo`}",
			"{`name`:`Oslo`} Also see {`url`:`x`}", "<THINKING>{`name`:`x`}</Thinking>{`name`:`Oslo`}",
			"{`name`:`x`} hm </think> {`name`:`Oslo`}", "{`name`:`Oslo`}<think>{`name`:`x`}</think>",
			":-{ in [0, 5) and \\frac{1}{2}: {`name`:`Oslo`} :-}",
			"```json\n{`name`: `x\n```\nSorry:\n```json\n{`name`:`Oslo`}\n```", "```json\r\n{`name`:`Oslo`}\r\n```\r\n",
			"\uFEFF{`name`:`Oslo`}", "It's 5` wide. {`name`:`Oslo`}", "{`name`:`Oslo`} [1] [see](x)" })
	void lastCandidateIsTheAnswer(String reply) {
		assertThat(Replies.read(City.class, Replies.json(reply))).isEqualTo(new City("Oslo"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "▁", "Ġ", "ĊĠĠ" })
	void tokenizerMarkNeverMakesABlockProse(String mark) {
		assertThat(Replies.outcomes(City.class, "{`name`:`Bergen`} Final: {~`name`:~`Oslo`}".replace("~", mark)))
			.containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(City.class, "{`name`:`Bergen`} Final: {name~:`Oslo`}".replace("~", mark)))
			.containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(City.class, "[~{`name`:`Oslo`},~{`name`:`Lima`}]".replace("~", mark)))
			.containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(Types.WORDS, "[`a`] Final: [~`b`]".replace("~", mark))).containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(Types.NUMBERS, "[1] Final: [~2~]".replace("~", mark))).containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcome(Types.WORDS, "[`a`] Final:" + mark + "[`b`]")).isEqualTo(List.of("b"));
		assertThat(Replies.outcomes(Note.class, "So: {`text`:`" + mark + "`}")).containsOnly(new Note(mark));
	}

	@ParameterizedTest
	@ValueSource(strings = { "null", "```json\nnull\n```", "<think>{`name`:`x`}",
			"<think>{`name`:`x`}</think> I do not know.", "{`name`:`x`} <think> but", "{`name`:`x`} Final: {`name`:`Os",
			"{`name`:`x`} Final: {", "{`name`:`x`} Final: {`na", "{`name`:`x`} Final: {`name`:`Oslo`,`zip`:1}",
			"{`name`:`x`} Final: {`town`:{`name`:`Oslo`}}", "{`name`:`x`} Final: {`Name`:`Oslo`}",
			"{`result`: {`name`:`x`}", "[{`name`:`x`}, {`name`:`y`}]", "Both: [{`name`:`x`}, {`name`:`y`}",
			"{`name`:`x`}, `zip`: 1}", "{`a`: oops, `b`: {`name`:`x`}}" })
	void nothingEarlierOrInsideStandsInForAFailedAnswer(String reply) {
		for (String option : List.of("default", "repair")) {
			assertThat(Replies.read(City.class, Replies.json(reply), option)).as(option).isNull();
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "\u00A0", "\u3000", "\u200B", "\\n  " })
	void answerWithFalseWhiteSpaceIsStillTheLastCandidate(String space) {
		assertThat(Replies.problems(City.class, Replies.json("{`name`:`x`} Final: {" + space + "`name`:`Oslo`}"),
				"repair"))
			.extracting(Problem::kind)
			.containsExactly(Problem.Kind.SYNTAX);
		assertThat(Replies.read(String[].class, Replies.json("[`x`] Final: [" + space + "`a`]"))).isNull();
		assertThat(Replies.read(City.class, Replies.json("So:" + space + "{`name`:`a" + space + "`}" + space)))
			.isNotNull();
	}

	@Test
	void tagsFencesAndBracketsInAStringAreText() {
		String text = "<think> ``` } ] </think> {";
		assertThat(Replies.read(Note.class, "Here: {\"text\":\"" + text + "\"} Done.")).isEqualTo(new Note(text));
	}

	@Test
	void emptyListCountsInAFenceAndCastsDoubtOutsideOne() {
		assertThat(Replies.read(Types.CITIES, Replies.json("[{`name`:`x`}] Correction:\n```\n[]\n```")))
			.isEqualTo(List.of());
		assertThat(Replies.read(Types.CITIES, Replies.json("Like [{`name`:`x`}], but there are none: []"))).isNull();
	}

	@Test
	void repeatedTemplateIsNoAnswer() {
		String reply = Replies.json("{`name`:`Oslo`}\nAnswer as {`name`:`...`}");
		assertThat(Replies.problems(City.class, reply)).extracting(Problem::kind)
			.containsExactly(Problem.Kind.AMBIGUOUS);
	}

	@Test
	void limitsAreExact() {
		JsonExtractorOutputGuardrail<JsonNode> guardrail = JsonExtractorOutputGuardrail.builder(JsonNode.class)
			.maxLength(10)
			.maxDepth(3)
			.build();
		assertThat(Replies.read(guardrail, "[[[1234]]]")).isNotNull();
		for (String reply : List.of("[[[12345]]]", "[[[[]]]]")) {
			assertThat(Replies.problems(guardrail, reply)).extracting(Problem::kind)
				.containsExactly(Problem.Kind.LIMIT_EXCEEDED);
		}
	}

}
