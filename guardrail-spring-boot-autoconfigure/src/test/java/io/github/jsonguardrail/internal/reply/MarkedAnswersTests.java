package io.github.jsonguardrail.internal.reply;

import java.util.List;

import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Level;
import io.github.jsonguardrail.support.Types.Note;
import io.github.jsonguardrail.support.Types.Stock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * What a model marks as its final answer. Backticks stand for double quotes.
 */
class MarkedAnswersTests {

	@ParameterizedTest
	@ValueSource(strings = { "\\boxed{%s}", "So we get $\\boxed{ %s }$.", "<answer>%s</answer>",
			"<Answer>\n%s\n</Answer>\nThat is all.", "<|begin_of_box|>%s<|end_of_box|>",
			"It goes in <answer> tags: <answer>%s</answer>", "Put it in \\boxed{}: \\boxed{%s}",
			"<think>\\boxed{7}</think><answer>\\boxed{%s}</answer>", "\\boxed{7}</think>\\boxed{%s}" })
	void markHoldsTheAnswer(String mark) {
		assertThat(Replies.outcomes(int.class, mark.formatted(42))).containsOnly(42);
		assertThat(Replies.outcomes(Level.class, mark.formatted("HIGH"))).containsOnly(Level.HIGH);
		assertThat(Replies.outcomes(City.class, mark.formatted("{`name`:`Oslo`}"))).containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(Types.NUMBERS, mark.formatted("[5]"))).containsOnly(List.of(5));
		assertThat(Replies.outcomes(Types.WORDS, mark.formatted("[]"))).containsOnly(List.of());
	}

	@ParameterizedTest
	@ValueSource(strings = { "\\boxed{%s}", "\\boxed{\\text{%s}}", "<answer>%s</answer>", "<answer>%s",
			"<|begin_of_box|>%s<|end_of_box|>", "<answer>surely %s, I think</answer>" })
	void draftNeverBeatsAMark(String mark) {
		assertThat(Replies.outcomes(int.class, "{`value`: 12} With three more, " + mark.formatted(15)))
			.containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(Stock.class, "{`count`: 12} With three more, " + mark.formatted(15)))
			.containsOnly(Kind.AMBIGUOUS);
		assertThat(Replies.outcomes(City.class, "{`name`:`Bergen`} Hm. " + mark.formatted("Oslo")))
			.containsOnly(Kind.AMBIGUOUS);
	}

	@ParameterizedTest
	@ValueSource(strings = { "<answer>{`name`:`Oslo`}</answer> My draft was {`name`:`Bergen`}",
			"<answer>Oslo</answer> My draft was {`name`:`Bergen`}",
			"<answer>{`name`:`Oslo`}</answer><answer>{`name`:`Bergen`}</answer>",
			"{`name`:`Bergen`} Now for real: <answer>", "It is not \\boxed{{`name`:`Bergen`}}" })
	void laterDraftOrSecondMarkIsAmbiguous(String reply) {
		assertThat(Replies.outcomes(City.class, reply)).containsOnly(Kind.AMBIGUOUS);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:`Oslo`} So \\boxed{\\text{Oslo}}.", "<answer>It is Oslo.</answer>{`name`:`Oslo`}",
			"{`name`:`Oslo`} It has \\boxed{700000} people.", "<answer>{`name`:`Oslo`}</answer> Again: {`name`:`Oslo`}",
			"{`name`:`Oslo`} I left out the <answer> tags." })
	void markThatAgreesIsHarmless(String reply) {
		assertThat(Replies.outcomes(City.class, reply)).containsOnly(new City("Oslo"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "\\boxed{12} or \\boxed{15}", "\\boxed{12} Actually, 15.", "It is not \\boxed{12}",
			"\\boxed{12", "<answer>12", "\\boxed{\\frac{1}{2}}", "\\boxed{12 + 3}", "<think>\\boxed{12}</think>" })
	void valueIsNotGuessedFromMarks(String reply) {
		assertThat(Replies.outcomes(int.class, reply)).containsOnly(Kind.NO_JSON);
	}

	@Test
	void markInAStringIsText() {
		assertThat(Replies.outcomes(Note.class, "So: {`text`:`<answer>a</answer>`}"))
			.containsOnly(new Note("<answer>a</answer>"));
	}

	@Test
	void constantMayBeLatexText() {
		assertThat(Replies.outcomes(Level.class, "$\\boxed{\\textbf{HIGH}}$")).containsOnly(Level.HIGH);
	}

}
