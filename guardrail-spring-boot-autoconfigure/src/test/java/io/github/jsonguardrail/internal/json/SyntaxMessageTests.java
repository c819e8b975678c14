package io.github.jsonguardrail.internal.json;

import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.Contact;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A syntax error is named for what it is, where it is.
 */
class SyntaxMessageTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '~',
			value = { "~{`name`:`a` `phone`:`1`}~ | line 1, column 13: a comma is missing",
					"~{`name`:`a`\n`phone`:`1`}~ | line 1, column 12: a comma is missing",
					"~{`name`:1 `phone`:`1`}~ | line 1, column 11: a comma is missing",
					"~{`name`:`Kari”}~ | column 14: a string must open and close with a straight",
					"~{`name`:`Kari”, `phone`:`1`}~ | column 14: a string must open and close with a straight",
					"~{`name`:“Kari`}~ | column 14: a string must open and close with a straight",
					"~{“name”:`Kari`}~ | column 2: a string must be in straight double quotes",
					"~{`name`：`Kari`}~ | column 8: commas, colons and brackets must be ASCII",
					"~{`name`:`a `b` c`}~ | column 12: a quote inside a string must be escaped",
					"~{`name`:[`a`, ...]}~ | an ellipsis is not JSON",
					"~{`name`:<string>}~ | put a real value in place of <...>",
					"~{`name`:`a` or `b`}~ | give one value, not a choice",
					"~{`name`:`5` wide`}~ | a quote inside a string must be escaped",
					"~{`name`:`a\\_b`}~ | an escape that JSON lacks" })
	void messageNamesTheFault(String reply, String message) {
		assertThat(Replies.problems(Contact.class, Replies.json(reply))).singleElement().satisfies((problem) -> {
			assertThat(problem.kind()).isEqualTo(Kind.SYNTAX);
			assertThat(problem.message()).contains(message);
		});
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:`a”,\n`phone`:`1`}", "{`name`:`use <think> here` oops}" })
	void oneFaultIsOneProblem(String reply) {
		assertThat(Replies.problems(Contact.class, Replies.json(reply))).extracting(Problem::kind)
			.containsExactly(Kind.SYNTAX);
	}

	@Test
	void missingBracketIsNotBlamedOnAQuote() {
		assertThat(Replies.problems(Contact.class, Replies.json("```json\n{`name`:`a`\n```")).get(0).message())
			.endsWith("expected ',' or '}'");
	}

	@Test
	void replyThatIsCutAfterACurlyQuotationIsCut() {
		assertThat(Replies.outcomes(Contact.class, "{`name`:`the “K”, or")).containsOnly(Kind.TRUNCATED);
	}

}
