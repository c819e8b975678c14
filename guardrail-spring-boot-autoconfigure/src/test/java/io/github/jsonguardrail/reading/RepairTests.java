package io.github.jsonguardrail.reading;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

class RepairTests {

	static Stream<Arguments> slips() {
		return Stream.of(arguments("{`text`:`a\nb\tc `}", "a\nb\tc "), arguments("{`text`:`a`,}", "a"), arguments("{`text`:`say `hi` now`}", "say \"hi\" now"),
				arguments("{ // why\n`text`: /* so */ `a // b`}", "a // b"),
				arguments("{'text':'say `hi`'}", "say \"hi\""), arguments("{`text`:`it\\'s`}", "it's"),
				arguments("{text:`True, None,]`}", "True, None,]"), arguments("{`text`:`C:\\docs\\x`}", "C:\\docs\\x"));
	}

	@ParameterizedTest
	@MethodSource("slips")
	void slipWithOneReadingIsMendedOnlyByRepair(String reply, String text) {
		assertThat(Replies.read(Note.class, Replies.json(reply), "repair")).isEqualTo(new Note(text));
		assertThat(Replies.problems(Note.class, Replies.json(reply))).extracting(Problem::kind)
			.containsExactly(Problem.Kind.SYNTAX);
	}

	@Test
	void pythonLiteralsAreMended() {
		assertThat(Replies.read(Map.class, "{'a': [True, False, None]}", "repair"))
			.isEqualTo(Map.of("a", Arrays.asList(true, false, null)));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`text`:`a", "{`text`:`a`", "{`text`:`a`,", "{'text':'it's'}",
			"{`text`:a}", "{`text`:`C:\\docs\\new`}", "{`text`:`a\n\\frac{1}{2}`}", "{`text`:`a` `text`:`b`}",
			"{`text`:`a`,,}", "{`text`:NaN}", "{`text`:`a`, ...}", "{`text`:`a` /* open }",
			"{`text`:`a`, // ... the rest\n}" })
	void nothingIsClosedGuessedOrDropped(String reply) {
		assertThat(Replies.read(Note.class, Replies.json(reply), "repair")).isNull();
	}

}
