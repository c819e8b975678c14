package io.github.jsonguardrail.internal.reply.syntax;

import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A block that the model names only to rule it out. Backticks stand for double quotes.
 */
class NegationsTests {

	@ParameterizedTest
	@ValueSource(strings = { "It is not ", "NOT ", "It isn't ", "It is **not** ", "rather than ", "Instead of:\n",
			"It should not be ", "Not this:\n```json\n", "neither ", "not {`name`:`Lima`} or ",
			"not {`name`:`Lima`}, nor " })
	void negatedBlockIsNeverTheAnswer(String negation) {
		assertThat(Replies.outcomes(City.class, negation + "{`name`:`Bergen`}")).containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`}, " + negation + "{`name`:`Bergen`}"))
			.containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(City.class, negation + "{`name`:`Bergen`} but {`name`:`Oslo`}"))
			.containsOnly(new City("Oslo"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "I am not sure: ", "Right or not: ", "It is a knot ", "I guess not. ", "If not, " })
	void otherNegationsAreProse(String start) {
		assertThat(Replies.outcomes(City.class, start + "{`name`:`Oslo`}")).containsOnly(new City("Oslo"));
	}

	@Test
	void listsAndFencedValuesCanBeNegated() {
		assertThat(Replies.outcomes(Types.WORDS, "It is not [`a`].")).containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(String.class, "Not:\n```\n`a`\n```")).containsOnly(Kind.NO_JSON);
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`} and not {`seed`: 1}")).containsOnly(new City("Oslo"));
	}

}
