package io.github.jsonguardrail.internal.reply;

import java.util.Map;

import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Strings that bind, and are not what the model meant. Backticks stand for double quotes.
 */
class StringCheckTests {

	@ParameterizedTest
	@ValueSource(strings = { "Malm\\u0000f6", "caf\\u000e9", "M\\u000FCnchen", "Stra\\u000dfe", "\\u000c9cole",
			"Wroc\\u00142aw", "don\\u0019t", "a\\ud83c", "\\udf89 b", "\\udf89\\ud83c", "x\\ne0", "$ab\\ne2y$",
			"a \\nmid b", "p\\nmid q" })
	void garbledTextIsRejected(String text) {
		assertThat(Replies.outcome(Note.class, "{`text`:`" + text + "`}")).isEqualTo(Kind.INVALID_VALUE);
	}

	@ParameterizedTest
	@ValueSource(strings = { "Malm\\u00f6", "\\u001b[1mbold", "a\\u000aand\\u0009be", "\\u000d\\u000a",
			"key\\u0000value", "a\\u001fb", "\\\\u0000f6", "one\\rfew", "\\ud83c\\udf89", "🎉", "Steps:\\ne2e",
			"Tests\\ni18n", "Moves:\\ne4", "It took\\nless than a day", "Due:\\nmid-July" })
	void honestEscapesPass(String text) {
		assertThat(Replies.outcome(Note.class, "{`text`:`" + text + "`}")).isInstanceOf(Note.class);
	}

	@Test
	void keysAndRawHalvesAreCheckedToo() {
		assertThat(Replies.outcome(Map.class, "{`caf\\u000e9`: 1}")).isEqualTo(Kind.INVALID_VALUE);
		assertThat(Replies.outcome(Note.class, "{`text`:`a" + (char) 0xD83C + "`}")).isEqualTo(Kind.INVALID_VALUE);
	}

}
