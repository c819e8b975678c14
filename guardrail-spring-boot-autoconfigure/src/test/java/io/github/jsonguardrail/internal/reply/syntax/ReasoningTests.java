package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;

import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The markers that chat templates put around reasoning.
 */
class ReasoningTests {

	@ParameterizedTest
	@ValueSource(strings = { "<think> </think>", "[THINK] [/THINK]", "[think] [/Think]", "<thought> </thought>",
			"<Thoughts> </thoughts>", "<seed:think> </seed:think>", "<mm:think> </mm:think>",
			"<think:opensource> </think:opensource>", "<longcat_think> </longcat_think>", "<scratchpad> </scratchpad>",
			"◁think▷ ◁/think▷", "<|channel>thought <channel|>", "<|START_THINKING|> <|END_THINKING|>",
			"<|begin_of_thought|> <|end_of_thought|>", "<|inner_prefix|> <|inner_suffix|>",
			"<|channel|>analysis<|message|> <|end|><|start|>assistant<|channel|>final<|message|>",
			"<|channel|>analysis<|message|> <|channel|>final<|message|>" })
	void everyPairFollowsTheSameRules(String pair) {
		String open = pair.split(" ")[0];
		String close = pair.split(" ")[1];
		String draft = "\nmaybe {`name`:`Bergen`} ";
		assertThat(Replies.outcomes(City.class, open + draft + close + "{`name`:`Oslo`}"))
			.containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(City.class, draft + close + "{`name`:`Oslo`}")).containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(City.class, open + " {`name`: `Ber" + close + "{`name`:`Oslo`}"))
			.containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(City.class, open + draft + close + "No idea.")).containsOnly(Kind.NO_JSON);
		assertThat(Replies.outcomes(City.class, draft + close + "No idea.")).containsOnly(Kind.NO_JSON);
		assertThat(Replies.outcomes(City.class, open + draft)).containsOnly(Kind.TRUNCATED);
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`} [" + open + " no")).containsOnly(Kind.TRUNCATED);
		assertThat(Replies.outcomes(City.class, "{`x`: ? " + open + "}" + draft)).containsOnly(Kind.TRUNCATED);
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`} {`x`:" + open)).containsOnly(Kind.TRUNCATED);
		assertThat(Replies.outcomes(Types.WORDS, open + " [`a`] " + close + "[]")).containsOnly(List.of());
		assertThat(Replies.outcomes(Note.class, "So: {`text`:`" + pair + "`}")).containsOnly(new Note(pair));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:`Oslo`}<|end|>", "[Reasoning] It is the capital. [Answer] {`name`:`Oslo`}",
			"I [think](https://a.example) so: {`name`:`Oslo`}", "<reasoning effort=`low`/>{`name`:`Oslo`}",
			"<thinker>{`name`:`Oslo`}</thinker>", "<no_think>{`name`:`Oslo`}",
			"analysisMaybe {`name`:`x`}assistantfinal{`name`:`Oslo`}",
			"Maybe {`name`:`x`}\n[BEGIN FINAL RESPONSE]\n{`name`:`Oslo`}\n[END FINAL RESPONSE]",
			"<|channel|>analysis<|message|>{`name`:`x`}<|end|><|channel|>final <|constrain|>json<|message|>{`name`:`Oslo`}<|return|>" })
	void answerOutsideReasoningStays(String reply) {
		assertThat(Replies.outcomes(City.class, reply)).containsOnly(new City("Oslo"));
	}

}
