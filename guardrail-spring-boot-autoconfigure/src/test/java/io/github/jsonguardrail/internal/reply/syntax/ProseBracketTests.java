package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Brackets that are valid JSON, and yet part of a sentence.
 */
class ProseBracketTests {

	@ParameterizedTest
	@ValueSource(strings = { "row[`colour`]", "row['colour']", "rows[0][`colour`]", "rows[i][`colour`]",
			"get()[`colour`]", "row[`a`][`b`]", "строка[`a`]", "String[]", "class_[`a`]" })
	void subscriptIsNoList(String code) {
		assertThat(Replies.outcomes(Types.WORDS, "I would read " + code + " for that.")).containsOnly(Kind.NO_JSON);
		assertThat(Replies.outcomes(Types.WORDS, "[`red`] I read it from " + code + ".")).containsOnly(List.of("red"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "-3", "3" })
	void laterListOfQuotedNumbersIsAnAttempt(String number) {
		assertThat(Replies.outcome(Types.NUMBERS, "Draft: [1, 2] Final: [`" + number + "`]"))
			.isEqualTo(List.of(Integer.valueOf(number.strip())));
	}

	@Test
	void laterListThatJacksonCouldCoerceRejectsTheDraft() {
		assertThat(Replies.outcomes(Types.WORDS, "Draft: [`a`] Final: [1, 2]")).containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(Types.WORDS, "[`a`]\n更正：[true]")).containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(Types.CITIES, "[{`name`:`Oslo`}] Final: [null]")).containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcome(boolean[].class, "Draft: [true] Final: [`false`]", "strict"))
			.isEqualTo(Kind.WRONG_TYPE);
		assertThat(Replies.outcomes(Types.WORDS, "[`a`] as both show [1, 2].\nSources: [3]"))
			.containsOnly(List.of("a"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "as the table shows [1].", "as shown[1][2].", "See [1], [2] and [3].", "Sources: [1]",
			"(see [1, 2])", "as in [1-3].", "[1] Smith, 2020\n[2] Jones, 2021", "from [1](https://a.example)",
			"taken from values[0].", "So the list is [4, 9]." })
	void citationDoesNotBeatAFencedList(String prose) {
		assertThat(Replies.outcomes(Types.NUMBERS, "```json\n[4, 9]\n```\n" + prose)).containsOnly(List.of(4, 9));
	}

	@ParameterizedTest
	@ValueSource(strings = { "```json\n[4, 9]\n```\nCorrection: [5]", "```json\n[4, 9]\n```\nIt should be [5].",
			"```json\n[4, 9]\n```\nAs both show [1, 2].", "```json\n[4, 9]\n```\n[5]", "[4, 9] as the table shows [1].",
			"[4, 9] or else pick[1, 2]" })
	void listThatMayBeACitationOrACorrectionIsAmbiguous(String reply) {
		assertThat(Replies.outcomes(Types.NUMBERS, reply)).containsOnly(Kind.AMBIGUOUS);
	}

	@Test
	void listInASentenceStillCounts() {
		assertThat(Replies.outcomes(Types.NUMBERS, "The answer is [7].")).containsOnly(List.of(7));
		assertThat(Replies.outcomes(Types.NUMBERS, "As the table shows [1]\n[4, 9]")).containsOnly(List.of(4, 9));
		assertThat(Replies.outcomes(Types.NUMBERS, "From [1][2] I found [4, 9].")).containsOnly(List.of(4, 9));
		assertThat(Replies.outcomes(Types.WORDS, "答案是[`a`]")).containsOnly(List.of("a"));
		assertThat(Replies.outcomes(Types.WORDS, "```json[`a`]```")).containsOnly(List.of("a"));
		assertThat(Replies.outcome(Types.NUMBERS, "```json\n[4, 9]\n```\nCorrection: [4, 10]"))
			.isEqualTo(List.of(4, 10));
		assertThat(Replies.outcomes(Types.NUMBERS, "The text has no numbers [1].")).containsOnly(Kind.NO_JSON);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`type`:`object`,`properties`:{`name`:{`type`:`string`}}}",
			"{`$schema`:`x`,`title`:`City`,`properties`:{`name`:{`type`:`string`}},`required`:[`name`]}",
			"```json\n{`properties`:{`name`:{`description`:`its name`}}}\n```",
			"{`type`:`array`,`items`:{`type`:`object`,`properties`:{`name`:{`type`:`string`}}}}" })
	void echoedSchemaIsNoCandidate(String schema) {
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`}\n" + schema)).containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(City.class, schema + "\n{`name`:`Oslo`}")).containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(Types.CITIES, "[{`name`:`Oslo`}] follows " + schema))
			.containsOnly(List.of(new City("Oslo")));
		assertThat(Replies.outcomes(City.class, "The format is " + schema)).containsOnly(Kind.NO_JSON);
		assertThat(Replies.outcomes(Map.class, "{`a`:1} follows " + schema)).containsOnly(Kind.AMBIGUOUS);
	}

	@Test
	void schemaThatIsFilledInIsAFailedAnswer() {
		assertThat(Replies.outcome(City.class, "{`name`:`x`} Final: {`type`:`object`,`properties`:{`name`:`Oslo`}}",
				"repair"))
			.isEqualTo(Kind.UNKNOWN_PROPERTY);
	}

}
