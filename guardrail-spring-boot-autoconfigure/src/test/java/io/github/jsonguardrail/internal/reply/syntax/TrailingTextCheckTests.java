package io.github.jsonguardrail.internal.reply.syntax;

import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Contact;
import io.github.jsonguardrail.support.Types.Order;
import io.github.jsonguardrail.support.Types.Tags;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * What the text after a good block says about it.
 */
class TrailingTextCheckTests {

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:`Kari`}\n`phone`:`1`}", "{`name`:`Kari`} `phone`: 1}",
			"{`name`:`Kari`} phone: `1`}", "{`name`:`Kari`}, phone: null}", "{`name`:`Kari`}\n`zip`: true,\n}",
			"{`name`:`Kari`}\n`phone`: `1`", "{`name`:`Kari`}\n`phone`: `1", "{`name`:`Kari`} `phone`:`1`, `zip`:2",
			"{`name`:`Kari`}，“phone”：“1”}", "{`name`:`Kari`}}\n`phone`:`1`}", "{`name`:`Kari`} `home`: {`zip`: 1}}",
			"{`name`:`Kari`}\n`phone`: [`1`]", "{`name`:`Kari`} and more`}",
			"{`name`:`Kari`}) to start`, `phone`: `1`}", "{`name`:`Kari`}`}", "{`name`:`Kari`} {x`}",
			"{`name`:`Kari`}{`x`}", "{`name`:`Kari`} a { b } c`}", "{`name`:`Kari`}  x'}",
			"{`name`:`Kari`} // note\n`phone`:`1`}", "```json\n{`name`:`Kari`}\n`phone`:`1`}\n```" })
	void blockWhoseRestFollowsIsBroken(String reply) {
		assertThat(Replies.outcomes(Contact.class, reply)).containsOnly(Kind.SYNTAX);
	}

	@Test
	void listWhoseRestFollowsIsBroken() {
		assertThat(Replies.outcomes(Types.WORDS, "[`a`] `b`]")).containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(Types.WORDS, "[`a`], `b`")).containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(Types.WORDS, "[`x[`] y`]")).containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(Types.NUMBERS, "[1, 2]\n3, 4]")).containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(Types.NUMBERS, "Draft: [1] Final: 4, 9]")).containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(Types.WORDS, "Draft: [`x`] Final: [red, blue]")).containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(Tags.class, "{`tags`:[`a`]}, `b`]}")).containsOnly(Kind.SYNTAX);
		assertThat(Replies.outcomes(Order.class, "{`id`:1}\n`items`:[{`id`:7}]}")).containsOnly(Kind.SYNTAX);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{name = Oslo}", "{Name = `Oslo`}", "{ name => `Oslo` }", "{zip = 1, name = Oslo}",
			"{`name` = `Oslo`}", "{name `Oslo`}", "{`name: `Oslo`}", "{name`: `Oslo`}", "{«name»: «Oslo»}",
			"{“name”: Oslo}", "{name：Oslo}", "｛`name`：Oslo｝", "City{name='Oslo'}", "City[name=Oslo]",
			"City(name=`Oslo`)", "`name`: `Oslo`}", "name: Oslo}", "(`name`: `Oslo`)", "\n`name`: `Oslo`",
			"\nname: `Oslo`\n", "\n```yaml\nname: Oslo\n```", "\n```json\nnull\n```", "\n```json\n// no city\n```",
			"{name = {`name`:`Oslo`}}", "{**name**: `Oslo`}", "{&quot;name&quot;: &quot;Oslo&quot;}" })
	void correctionThatIsNoJsonRejectsTheDraft(String correction) {
		assertThat(Replies.outcomes(City.class, "Draft: {`name`:`Bergen`}\nFinal: " + correction))
			.containsOnly(Kind.SYNTAX);
	}

	@Test
	void fenceThatNamesALanguageAndHoldsNothingRejectsTheDraft() {
		assertThat(Replies.outcomes(City.class, "{`name`:`x`} Final:\n```JSON")).containsOnly(Kind.TRUNCATED);
		assertThat(Replies.outcomes(City.class, "```json\n{`name`:`x`}\n```\nFinal:\n```javascript\n"))
			.containsOnly(Kind.TRUNCATED);
		assertThat(Replies.outcomes(City.class, "{`name`:`x`} Final:\n``` json\n")).containsOnly(Kind.TRUNCATED);
		assertThat(Replies.outcomes(City.class, "{`name`:`x`} Final:\n```json\n\n```\nDone."))
			.containsOnly(Kind.NO_JSON);
	}

	@ParameterizedTest
	@ValueSource(strings = { "\n```", "}", "\n}\n", " :-} :]", " The `name` key holds the city.",
			"\n`name`: the capital of Norway", "\n- `name`: `Oslo`", "\nname: the city that was named",
			"\nConfidence: 0.9", "\nI set `name`: `Oslo`", " If unknown, I give `name`: null instead.",
			" It ends with `}` and starts with `{`.", " Fill {name} or ${name = x} in.", " Scores lie in (0, 5].",
			" See [the docs](https://a.example) and {`a`, `b`}.", " \\frac{1}{2} = 0.5, {x = 5}",
			"\n```java\nif (a) { name = `x`; }\n  print(`a`)\n}\n```", "\n```python\ncity = City(name=`x`)\n```",
			" Use if (a) { name = b; } there.", " That is City(name=`Oslo`).",
			"\nI ran with:\n```json\n{`seed`: 1}\n```", "\nShe said: `hello`", " Also {`seed`: [1, {`a`: 2}]}." })
	void ordinaryProseAfterTheAnswerIsHarmless(String prose) {
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`}" + prose)).containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(City.class, "```json\n{`name`:`Oslo`}\n```\n" + prose))
			.containsOnly(new City("Oslo"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "", " ", "\n\n", ",", ",\n", "，" })
	void adjacentAnswersMustAgree(String gap) {
		assertThat(Replies.outcomes(City.class, "{`name`:`Lima`}" + gap + "{`name`:`Oslo`}"))
			.containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(City.class, "{`name`:Lima}" + gap + "{`name`:`Oslo`}"))
			.containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(City.class, "{`name`:`Lima`}" + gap + "{`name`:`Oslo`}" + gap + "{`name`:`Oslo`}"))
			.containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(Types.NUMBERS, "[1]" + gap + "[2]")).containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(Types.WORDS, "So: [`a`]" + gap + "[`b`]")).containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(City.class, "{ `name`: `Oslo` }" + gap + "{`name`:`Oslo`}"))
			.containsOnly(new City("Oslo"));
	}

}
