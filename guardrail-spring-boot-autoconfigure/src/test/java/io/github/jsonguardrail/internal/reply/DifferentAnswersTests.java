package io.github.jsonguardrail.internal.reply;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Note;
import io.github.jsonguardrail.support.Types.Stock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Replies with two answers. Backticks stand for double quotes.
 */
class DifferentAnswersTests {

	private static final String BERGEN = "{`name`:`Bergen`}";

	private static final String OSLO = "{`name`:`Oslo`}";

	@ParameterizedTest
	@ValueSource(strings = { " Final: ", " Correction: ", "\n\n**Final Answer**\n", "\n## Corrected JSON\n", " Fixed: ",
			" No, wait: ", " Actually, ", " Oops, I meant ", "\nWait, I made a mistake!\n", " Final answer ",
			" is wrong, so the correct answer is ", " Sorry, that's wrong. It should be ", " On second thought: ",
			"\nBergen is not the capital. Here is the corrected JSON.\n", "\nSo, the final JSON would be:\n",
			"\nAfter reading the text again, my final answer is:\n", "\n最终答案是：", "\n訂正：", "\n최종 답변: ",
			"\nRéponse finale : ", "\nDie richtige Antwort lautet: ", "\nLa respuesta correcta es ",
			"\nОкончательный ответ: ", "\nFinal answer:<think>if not</think>" })
	void lastReplacesTheFirstWhereItIsIntroducedSo(String between) {
		assertThat(Replies.outcomes(City.class, BERGEN + between + OSLO)).containsOnly(new City("Oslo"));
	}

	@ParameterizedTest
	@ValueSource(strings = { " or ", " For example: ", "\nAnswer: ", " Also: ", " Not final: ", " Non-final answer: ",
			" This is not the final answer: ", " The final format would be ", " Final answer? ", " Finally, ",
			" Incorrect: ", " A common mistake: ", " is correct. ", " is my final answer\n", " (final)\n",
			" That is my final answer. Here is the JSON: ", " If it were Peru, the final answer is ",
			" For Peru, the final answer would be ", " For example:\nFinal answer: ", " Sorry, I forgot one: ",
			" The final city on the route: ", " Alternatively, the correct answer is ", " Lopullinen vastaus: ",
			" Actually, that is correct. ", "\n不正确的答案：", "\n例如，最终答案：", " Final answer: see above. ",
			"<think>Final answer:</think> Or: " })
	void anyOtherWordsReject(String between) {
		assertThat(Replies.outcomes(City.class, BERGEN + between + OSLO)).containsOnly(Kind.AMBIGUOUS);
	}

	@Test
	void markedAnswerReplacesTheFirst() {
		assertThat(Replies.outcomes(City.class, BERGEN + " Hm. <answer>" + OSLO + "</answer>"))
			.containsOnly(new City("Oslo"));
	}

	@Test
	void finalAnswerMayBeRepeatedButNotFollowedByAnother() {
		assertThat(Replies.outcomes(City.class, BERGEN + " Final: " + OSLO + " Again: " + OSLO))
			.containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(City.class, BERGEN + " Final: " + OSLO + " Or: " + BERGEN))
			.containsOnly(Kind.AMBIGUOUS);
	}

	@Test
	void answerWithASlipIsStillAnAnswer() {
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`,} For example: " + BERGEN))
			.containsOnly(Kind.AMBIGUOUS);
	}

	@Test
	void equalNumbersAgree() {
		assertThat(Replies.outcomes(Stock.class, "{`count`:3.0} that is {`count`:3}")).containsOnly(new Stock(3));
	}

	@Test
	void runOfNulsIsRejected() {
		assertThat(Replies.outcomes(Note.class, "{`text`:`a\\u0000\\u0000 z`}")).containsOnly(Kind.INVALID_VALUE);
	}

	@Test
	void publicConstructorsStayLenient() {
		assertThat(Replies.read(new JsonExtractorOutputGuardrail<>(City.class), Replies.json(BERGEN + " or " + OSLO)))
			.isEqualTo(new City("Oslo"));
		assertThat(Replies.read(new JsonExtractorOutputGuardrail<>(Note.class), Replies.json("{`text`:`\\frac`}")))
			.isEqualTo(new Note("\frac"));
		assertThat((int[]) Replies.read(new JsonExtractorOutputGuardrail<>(int[].class), "[1,250, 3]")).hasSize(3);
	}

}
