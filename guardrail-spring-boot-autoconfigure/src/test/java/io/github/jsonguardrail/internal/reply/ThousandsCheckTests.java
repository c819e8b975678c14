package io.github.jsonguardrail.internal.reply;

import java.util.List;

import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Commas in a list that may be thousands separators. Backticks stand for double quotes.
 */
class ThousandsCheckTests {

	@ParameterizedTest
	@ValueSource(strings = { "[1,250, 3,400]", "[12, 1,250]", "[\n -1,250,500,\n 7\n]", "[1,250.50, 3]" })
	void separatorIsRejected(String list) {
		assertThat(Replies.outcome(double[].class, list)).isEqualTo(Kind.INVALID_VALUE);
	}

	@ParameterizedTest
	@ValueSource(strings = { "[1,250]", "[1,250,3,400]", "[1, 250, 3, 400]", "[1,25, 3]", "[1,2500, 3]",
			"[1000,250, 3]", "[1.5,250, 3]", "[1,2,300, 4]" })
	void otherCommasSeparateElements(String list) {
		assertThat(Replies.outcome(double[].class, list)).isInstanceOf(double[].class);
	}

	@Test
	void eachListIsJudgedAlone() {
		assertThat(Replies.outcome(int[][].class, "[[1,250], [3,400]]")).isInstanceOf(int[][].class);
		assertThat(Replies.problems(int[][].class, "[[1], [1,250, 3]]")).extracting(Problem::path)
			.containsExactly("$[1]");
		assertThat(Replies.outcome(Types.WORDS, "[`1,250`, `3`]")).isEqualTo(List.of("1,250", "3"));
	}

}
