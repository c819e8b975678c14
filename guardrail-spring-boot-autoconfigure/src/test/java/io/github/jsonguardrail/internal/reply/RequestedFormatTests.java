package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;

import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.Figure;
import io.github.jsonguardrail.support.Types.Level;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Reading with what the model was told: an envelope, and the placeholders of an outline.
 */
class RequestedFormatTests {

	private static final RequestedFormat VALUES = new RequestedFormat("values", Set.of());

	private static final RequestedFormat VALUE = new RequestedFormat("value", Set.of());

	private static final RequestedFormat OUTLINED = new RequestedFormat(null,
			Set.of("<string; the city's name; or null>", "<\"LOW\" or \"HIGH\">", "<integer; must be > 0>"));

	@ParameterizedTest
	@ValueSource(
			strings = { "{`values`:[`a`]}", " { `values` : [`a`] }\n", "[`a`]", "Here:\n```json\n{`values`:[`a`]}\n```",
					"Like {`values`:[`x`]}. Final: {`values`:[`a`]}", "Like [`x`]. Final: {`values`:[`a`]}",
					"<think>{`values`:[`x`]}</think>{`values`:[`a`]}", "{`values`:[`a`]}\n[`a`]" })
	void envelopeGivesTheJsonInside(String reply) {
		Pipeline reader = reader(Types.WORDS, false);
		assertThat(reader.read(Replies.json(reply), VALUES))
			.isEqualTo(Verdict.accepted(List.of("a"), "[\"a\"]", false));
		assertThat(reader.extract(Replies.json(reply), VALUES))
			.isEqualTo(Verdict.accepted("[\"a\"]", "[\"a\"]", false));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`values`:[`a`,]}", "{values:[`a`]}", "{`values`:[`a`],}", "`{\\`values\\`:[\\`a\\`]}`",
			"{`values`:`[\\`a\\`]`}", "{`items`:[`a`]}" })
	void envelopeIsMendedOnlyByRepair(String reply) {
		assertThat(reader(Types.WORDS, true).read(Replies.json(reply), VALUES))
			.isEqualTo(Verdict.accepted(List.of("a"), "[\"a\"]", true));
		assertThat(problem(Types.WORDS, reply, VALUES).kind()).isIn(Kind.SYNTAX, Kind.WRONG_TYPE);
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
		assertThat(problem(Types.WORDS, reply, VALUES).kind()).isEqualTo(kind);
	}

	@Test
	void envelopeHoldsAnEmptyListAScalarOrAVariant() {
		assertThat(value(Types.WORDS, "[`x`] Correction: {`values`: []}", VALUES)).isEqualTo(List.of());
		assertThat(value(Integer.class, "{`value`:5}", VALUE)).isEqualTo(5);
		assertThat(value(Level.class, "So {`value`:`LOW`}.", VALUE)).isEqualTo(Level.LOW);
		assertThat(value(Figure.class, "{`value`:{`kind`:`circle`,`radius`:1}}", VALUE)).isEqualTo(new Types.Circle(1));
	}

	@Test
	void positionIsInTheTextThatTheModelWrote() {
		assertThat(problem(Types.WORDS, "So:\n{`values`: [`a`,]}", VALUES).message()).contains("line 2, column 16");
	}

	@Test
	void depthDoesNotCountTheEnvelope() {
		String deepest = "{`values`:[{`name`:`a`}]}";
		assertThat(value(Types.CITIES, deepest, VALUES)).isEqualTo(List.of(new Types.City("a")));
		assertThat(reader(Types.CITIES, false).extract(Replies.json(deepest), VALUES).problems().isEmpty()).isTrue();
		assertThat(reader(Types.CITIES, false).reader().isOneValue(Replies.json(deepest))).isTrue();
		assertThat(reader(Types.CITIES, false).reader().isOneValue(Replies.json(deepest + " and"))).isFalse();
		assertThat(problem(Types.CITIES, "{`values`:[{`name`:[]}]}", VALUES).kind()).isEqualTo(Kind.LIMIT_EXCEEDED);
	}

	@ParameterizedTest
	@ValueSource(strings = { "<string; the city's name; or null>", "<string>", " <String> ", "<the city's name>",
			"<string; or null>", "<LOW or HIGH>", "<'LOW' or 'HIGH'>", "<\\`LOW\\` or \\`HIGH\\`>",
			"<integer; must be > 0>" })
	void placeholderIsNoValue(String text) {
		String reply = "[{`name`:`a`},{`name`:`" + text + "`}]";
		assertThat(problem(Types.CITIES, reply, OUTLINED)).extracting(Problem::kind, Problem::path)
			.containsExactly(Kind.INVALID_VALUE, "$[1].name");
		assertThat(reader(Types.CITIES, false).extract(Replies.json(reply), OUTLINED).problems().isEmpty()).isFalse();
		assertThat(value(Types.CITIES, reply, VALUES)).isInstanceOf(List.class);
	}

	@ParameterizedTest
	@ValueSource(strings = { "use List<string> here", "<string> is a tag", "<b>", "<string>a</string>", "string", "<>",
			"<string></string><string>" })
	void otherAngleBracketsAreText(String text) {
		assertThat(value(Note.class, "{`text`:`" + text + "`}", OUTLINED)).isEqualTo(new Note(text));
	}

	private static Pipeline reader(Type type, boolean repair) {
		return Pipeline.of(BoundType.of(type, List.of(), 2), new ReadOptions(false, repair, 1000, 2), null, List.of());
	}

	private static Object value(Type type, String reply, RequestedFormat asked) {
		return reader(type, false).read(Replies.json(reply), asked).candidate().value();
	}

	private static Problem problem(Type type, String reply, RequestedFormat asked) {
		return reader(type, false).read(Replies.json(reply), asked).problems().get(0);
	}

}
