package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.output.FinishReason;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Level;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Where the model's own turn ends. Backticks stand for double quotes.
 */
class TurnEndsTests {

	@ParameterizedTest
	@ValueSource(strings = { "<|im_end|>", "\n<|im_end|>", "<|eot_id|>", "<|eot|>", "<end_of_turn>", "<turn|>",
			"<|endoftext|>", "</s>", "<eos>", "<｜end▁of▁sentence｜>", "<|END_OF_TURN_TOKEN|>", "[|endofturn|]",
			"<|return|>", "<|end|>\n<|user|>", "<|end|><|start|>user", "\n<|im_start|>user", "<|im_start|>assistant",
			" [INST] ", "<｜User｜>" })
	void nothingAfterTheTurnCounts(String end) {
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`}" + end + "\nAnd Peru? {`name`:`Lima`}"))
			.containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(City.class, "No city." + end + "{`name`:`Lima`}")).containsOnly(Kind.NO_JSON);
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`}" + end + "<think>`name`: 1}"))
			.containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(Level.class, "LOW" + end + "\nHIGH")).containsOnly(Level.LOW);
		assertThat(Replies.outcomes(Types.WORDS, "[]" + end + "[`a`]")).containsOnly(List.of());
		assertThat(Replies.outcomes(Note.class, "So: {`text`:`" + end.strip().replace("\n", "") + "`}"))
			.containsOnly(new Note(end.strip().replace("\n", "")));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:`Oslo`}assistant\n\n", "{`name`:`Oslo`}user\nAnd Peru?\n",
			"{`name`:`Oslo`}assistantHere is more: ", "{`name`:`Oslo`}user And Peru? ",
			"{`name`:`Oslo`}Human: and Peru?\n", "```json\n{`name`:`Oslo`}\n```assistant\n\n",
			"{`name`:`Oslo`}\nHope that helps!assistant\n\n" })
	void gluedRoleWordEndsTheTurn(String turn) {
		assertThat(Replies.outcomes(City.class, turn + "{`name`:`Lima`}")).containsOnly(new City("Oslo"));
	}

	@ParameterizedTest
	@ValueSource(
			strings = { "assistant\n\n", "<|im_start|>assistant\n", "<|start_header_id|>assistant<|end_header_id|>\n\n",
					"I am your assistant\n", "Let me see.assistant\n\n", "Models stop at <|im_end|> as a rule. ",
					"```system\nls\n```\n", "{`a`:1}users are next: ", "I stop at '<|im_end|>'. ",
					"<think>{`a`:1}user\n</think>", "<|im_start|>think\n{`name`:`Bergen`}<|im_start|>answer\n",
					"Hm.<|end|><|start|>assistant<|channel|>final<|message|>" })
	void replyGoesOnPastWhatEndsNoTurn(String start) {
		assertThat(Replies.outcomes(City.class, start + "{`name`:`Oslo`}")).containsOnly(new City("Oslo"));
	}

	@ParameterizedTest
	@ValueSource(strings = { " Models stop at <|im_end|> as a rule. ", " <s>a</s> ", "\nassistant\n\n",
			"\nUser: And Peru?\nAssistant: ", "\nuser\nAnd Peru?\nassistant\n" })
	void answersAroundAnUnclearEndAreRejected(String between) {
		assertThat(Replies.outcomes(City.class, "{`name`:`Oslo`}" + between + "{`name`:`Lima`}"))
			.containsOnly(Kind.AMBIGUOUS);
	}

	@ParameterizedTest
	@ValueSource(strings = { "<|im_start|>\n", "<|im_end|>\n", "</s>", "<|endoftext|>", "<eos>\n\n",
			"<start_of_turn>\n", "<|end|>", "<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n",
			"<|im_end|>\n<|im_start|>assistant\n", "<|header_start|>assistant<|header_end|>\n\n",
			"<|START_OF_TURN_TOKEN|><|CHATBOT_TOKEN|>", "<|start_of_role|>assistant<|end_of_role|>",
			"<|im_start|>assistant<|im_sep|>", "<｜Assistant｜>" })
	void tokenBeforeAnyAnswerEndsNothing(String token) {
		for (String before : List.of("", "Sure, see [1].\n", "<think>Not {`name`:`Bergen`}</think>", "Hm.</think>\n")) {
			assertThat(Replies.outcomes(City.class, before + token + "{`name`:`Oslo`}\n" + token + "{`name`:`Lima`}"))
				.containsOnly(new City("Oslo"));
		}
		assertThat(Replies.outcomes(City.class, "<think>{`name`:`Bergen`}" + token + "</think>{`name`:`Oslo`}"))
			.containsOnly(new City("Oslo"));
		assertThat(Replies.outcomes(Level.class, token + "LOW" + token + "HIGH")).containsOnly(Level.LOW);
		assertThat(Replies.outcomes(Level.class, "Here:" + token + "{`value`:`LOW`}")).containsOnly(Level.LOW);
	}

	@ParameterizedTest
	@ValueSource(strings = { "<|im_start|>user\nPeru?<|im_end|>\n<|im_start|>assistant\n", "<|user|>Peru?<|assistant|>",
			"<|start_header_id|>user<|end_header_id|>\n\n", "[INST] Peru? [/INST]", "<|im_start|>system\n",
			"<|START_OF_TURN_TOKEN|><|USER_TOKEN|>", "</s>\nUser: Peru?\n", "<|endoftext|>Human: Peru?\n",
			"<｜User｜>Peru?", "user\nPeru?assistant\n\n" })
	void answerInOrAfterAnotherSpeakersTurnIsInvented(String turn) {
		assertThat(Replies.outcomes(City.class, turn + "{`name`:`Lima`}")).containsOnly(Kind.NO_JSON);
		assertThat(Replies.outcomes(City.class, "Sure." + turn + "{`name`:`Lima`}")).containsOnly(Kind.NO_JSON);
	}

	@Test
	void cutAnswerStaysCut() {
		assertThat(Replies.outcomes(City.class, "{`name`:`Bergen`} Final: {`name`:<|im_end|>{`name`:`Lima`}"))
			.containsOnly(Kind.TRUNCATED);
	}

	@Test
	void valueAloneEndsAtAGluedRoleWord() {
		assertThat(Replies.outcomes(int.class, "42assistant\n\n{`value`: 7}")).containsOnly(42);
	}

	@Test
	void limitThatCutsOnlyAnInventedTurnLeavesTheAnswerWhole() {
		assertThat(problemsAtTheTokenLimit("{`name`:`Oslo`}<|im_end|>\nuser\nAnd")).isEmpty();
		assertThat(problemsAtTheTokenLimit("{`name`:`Oslo`} But wait")).isNotEmpty();
	}

	private static List<Problem> problemsAtTheTokenLimit(String reply) {
		ScriptedModel model = new ScriptedModel(
				ScriptedModel.response(AiMessage.from(Replies.json(reply)), FinishReason.LENGTH));
		return Calls.problems(() -> Replies.guardrail(City.class).chat(model, "Where?"));
	}

}
