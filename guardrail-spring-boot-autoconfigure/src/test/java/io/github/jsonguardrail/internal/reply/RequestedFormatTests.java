package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.util.List;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail.Builder;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.Figure;
import io.github.jsonguardrail.support.Types.Level;
import io.github.jsonguardrail.support.Types.Note;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Reading with what the model was told: an envelope, and the placeholders of an outline.
 */
class RequestedFormatTests {

	private static final Type PLACES = new TypeReference<List<Place>>() {
	}.getType();

	@ParameterizedTest
	@ValueSource(
			strings = { "{`values`:[`a`]}", " { `values` : [`a`] }\n", "[`a`]", "Here:\n```json\n{`values`:[`a`]}\n```",
					"Like {`values`:[`x`]}. Final: {`values`:[`a`]}", "Like [`x`]. Final: {`values`:[`a`]}",
					"<think>{`values`:[`x`]}</think>{`values`:[`a`]}", "{`values`:[`a`]}\n[`a`]" })
	void envelopeGivesTheJsonInside(String reply) {
		assertThat(value(Types.WORDS, reply)).isEqualTo(List.of("a"));
		assertThat(readBySubclass(Types.WORDS, reply).value()).isEqualTo(List.of("a"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`values`:[`a`,]}", "{values:[`a`]}", "{`values`:[`a`],}", "`{\\`values\\`:[\\`a\\`]}`",
			"{`values`:`[\\`a\\`]`}", "{`items`:[`a`]}" })
	void envelopeIsMendedOnlyByRepair(String reply) {
		assertThat(read(builder(Types.WORDS).repair(true).build(), reply).value()).isEqualTo(List.of("a"));
		assertThat(problem(Types.WORDS, reply).kind()).isIn(Kind.SYNTAX, Kind.WRONG_TYPE);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '~',
			value = { "~{`values`:[`a`]}{`values`:[`b`]}~ | AMBIGUOUS", "~{`values`:[`a`]~ | TRUNCATED",
					"~{`values`:[`a`]} Final: {`values`:[~ | TRUNCATED", "~{`values`:[`a`]}, `b`]}~ | SYNTAX",
					"~{`values`:[`a`]} Final: {values = b}~ | SYNTAX",
					"~{`values`:[`a`],`more`:[`b`]}~ | UNKNOWN_PROPERTY",
					"~{`values`:[`a`],`values`:[`b`]}~ | UNKNOWN_PROPERTY", "~{`values`:null}~ | NULL_VALUE",
					"~{`values`:`a`}~ | WRONG_TYPE", "~<think>{`values`:[`a`]}</think>~ | NO_JSON" })
	void envelopeIsJudgedAsAnyReply(String reply, Kind kind) {
		assertThat(problem(Types.WORDS, reply).kind()).isEqualTo(kind);
	}

	@Test
	void envelopeHoldsAnEmptyListAScalarOrAVariant() {
		assertThat(value(Types.WORDS, "[`x`] Correction: {`values`: []}")).isEqualTo(List.of());
		assertThat(value(Integer.class, "{`value`:5}")).isEqualTo(5);
		assertThat(value(Level.class, "So {`value`:`LOW`}.")).isEqualTo(Level.LOW);
		assertThat(value(Figure.class, "{`value`:{`kind`:`circle`,`radius`:1}}")).isEqualTo(new Types.Circle(1));
	}

	@Test
	void positionIsInTheTextThatTheModelWrote() {
		assertThat(problem(Types.WORDS, "So:\n{`values`: [`a`,]}").message()).contains("line 2, column 16");
	}

	@Test
	void depthDoesNotCountTheEnvelope() {
		String deepest = "{`values`:[{`name`:`a`}]}";
		assertThat(value(Types.CITIES, deepest)).isEqualTo(List.of(new Types.City("a")));
		assertThat(readBySubclass(Types.CITIES, deepest).isAccepted()).isTrue();
		assertThat(problemsAtTheTokenLimit(deepest)).isEmpty();
		assertThat(problemsAtTheTokenLimit(deepest + " and")).isNotEmpty();
		assertThat(problem(Types.CITIES, "{`values`:[{`name`:[]}]}").kind()).isEqualTo(Kind.LIMIT_EXCEEDED);
	}

	@ParameterizedTest
	@ValueSource(strings = { "<string; the city's name; or null>", "<string>", " <String> ", "<the city's name>",
			"<string; or null>", "<LOW or HIGH>", "<'LOW' or 'HIGH'>", "<\\`LOW\\` or \\`HIGH\\`>",
			"<integer; must be > 0>" })
	void placeholderIsNoValue(String text) {
		String reply = "[{`name`:`a`},{`name`:`" + text + "`}]";
		assertThat(problem(PLACES, reply)).extracting(Problem::kind, Problem::path)
			.containsExactly(Kind.INVALID_VALUE, "$[1].name");
		assertThat(readBySubclass(PLACES, reply).isAccepted()).isFalse();
		assertThat(Replies.read(new JsonExtractorOutputGuardrail<>(PLACES), Replies.json(reply)))
			.isInstanceOf(List.class);
	}

	@ParameterizedTest
	@ValueSource(strings = { "use List<string> here", "<string> is a tag", "<b>", "<string>a</string>", "string", "<>",
			"<string></string><string>" })
	void otherAngleBracketsAreText(String text) {
		assertThat(value(Note.class, "{`text`:`" + text + "`}")).isEqualTo(new Note(text));
	}

	private static Builder<Object> builder(Type type) {
		return JsonExtractorOutputGuardrail.builder(type).maxLength(1000).maxDepth(2).maxAttempts(1);
	}

	private static Reading read(JsonExtractorOutputGuardrail<?> guardrail, String reply) {
		return Reading.asked(guardrail, Replies.json(reply), Calls.ENVELOPED);
	}

	private static Reading readBySubclass(Type type, String reply) {
		return read(Readings.bindingItself(builder(type)), reply);
	}

	private static List<Problem> problemsAtTheTokenLimit(String reply) {
		ScriptedModel model = new ScriptedModel(
				ScriptedModel.response(AiMessage.from(Replies.json(reply)), FinishReason.LENGTH));
		return Calls.problems(() -> builder(Types.CITIES).build().chat(model, Calls.ENVELOPED));
	}

	private static Object value(Type type, String reply) {
		Reading reading = read(builder(type).build(), reply);
		assertThat(reading.problems()).isEmpty();
		return reading.value();
	}

	private static Problem problem(Type type, String reply) {
		return read(builder(type).build(), reply).problems().get(0);
	}

	record Place(@Description("the city's name") @Nullable String name, Level level,
			@Description("must be > 0") Integer size) {
	}

}
