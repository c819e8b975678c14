package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.util.Optional;

import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.core.ResolvableType;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * An example that follows the answer that there is none. Backticks stand for double
 * quotes.
 */
class ExampleAfterNoneTests {

	private static final Type CITY = ResolvableType.forClassWithGenerics(Optional.class, City.class).getType();

	@ParameterizedTest
	@ValueSource(strings = { "null\n\nWith a city I would write:\n", "**null**. A match looks like ",
			"null - otherwise ", "```json\nnull\n```\nExample:\n", "Answer: null\nThe format is ",
			"No city, so I return null. Else: ", "None (no city)\nFormat: ", "{`value`: null}\nWith a city: ",
			"{`name`: null}\nWith a city: ", "{}\nWith a city: ", "<answer>null</answer> Format: ",
			"null because no city is named, unlike in ", "The text names no city. Had it named one: ",
			"There is none. For example, a match is " })
	void exampleIsNeverTaken(String none) {
		assertThat(Replies.outcomes(CITY, none + "{`name`:`Oslo`}")).containsOnly(Kind.AMBIGUOUS);
	}

	@ParameterizedTest
	@ValueSource(strings = { "null does not apply.\n", "None of the others fits. ",
			"If there were no city, I would return null. But there is: ", "The answer is not null: ",
			"<think>null</think>", "There is no doubt: ", "The country is null.\n" })
	void nullThatIsOnlyMentionedIsProse(String start) {
		assertThat(Replies.outcomes(CITY, start + "{`name`:`Oslo`}")).containsOnly(Optional.of(new City("Oslo")));
	}

}
