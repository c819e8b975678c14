package io.github.jsonguardrail.internal.json;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Contact;
import io.github.jsonguardrail.support.Types.Note;
import io.github.jsonguardrail.support.Types.Order;
import io.github.jsonguardrail.support.Types.Tags;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

class RepairTests {

	static Stream<Arguments> slips() {
		return Stream.of(arguments("{`text`:`a\nb\tc `}", "a\nb\tc "), arguments("{`text`:`a`,}", "a"),
				arguments("{`text`:`say `hi` now`}", "say \"hi\" now"),
				arguments("{ // why\n`text`: /* so */ `a // b`}", "a // b"),
				arguments("{'text':'say `hi`'}", "say \"hi\""), arguments("{`text`:`it\\'s`}", "it's"),
				arguments("{text:`True, None,]`}", "True, None,]"), arguments("{`text`:`C:\\docs\\x`}", "C:\\docs\\x"),
				arguments("{`text`:`he said `hi`, then `bye` twice`}", "he said \"hi\", then \"bye\" twice"),
				arguments("{`text`:\"`Hi` she said`}", "\"Hi\" she said"),
				arguments("{`text`:`<a href=`x`>\\n(`y`)`,\n}", "<a href=\"x\">\n(\"y\")"),
				arguments("{`text`:`他说`你好`了`}", "他说\"你好\"了"), arguments("{„text“: ‘a b’}", "a b"),
				arguments("｛“text”：“a，b：`c` d”｝", "a，b：\"c\" d"),
				arguments("{`text`:\"\"\"say `a`, `b`: 1\n}\"\"\"}", "say \"a\", \"b\": 1\n}"),
				arguments("{'text':'''it's'''}", "it's"),
				arguments("{`text`:`$\\{2\\}$ \\cdot \\$5`}", "$\\{2\\}$ \\cdot \\$5"),
				arguments("{`text`:`a`\n// a remark\n}", "a"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "# it should be: `Oslo`", "// should really be Oslo", "// or 'Oslo'",
			"/* actually oslo */", "// Correction: see above", "// the correct answer is 42", "// maybe `Oslo`?",
			"// `Oslo`", "// use `Oslo` instead", "// 应该是奥斯陆" })
	void commentThatOffersAnotherValueIsRefused(String comment) {
		assertThat(Replies.outcome(Note.class, "{`text`:`Bergen`\n" + comment + "\n}", "repair"))
			.isEqualTo(Kind.SYNTAX);
	}

	@ParameterizedTest
	@ValueSource(strings = { "# the capital since 1814", "// should be in title case",
			"// e.g. 'a' or 'b'. Default is 'a'", "// 3 minutes = 180 seconds" })
	void commentThatOnlyExplainsIsDropped(String comment) {
		assertThat(Replies.outcome(Note.class, "{`text`:`Oslo`\n" + comment + "\n}", "repair"))
			.isEqualTo(new Note("Oslo"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "\"\"\"\"a\"\"\"", "\"\"\"a\"\"\"\"", "\"\"\"\"a\"\"\"\"", "''''a'''", "\"\"\"\"" })
	void fourQuotesInARowAreRefused(String string) {
		assertThat(Replies.read(Note.class, "{\"text\": " + string + "}", "repair")).isNull();
	}

	@ParameterizedTest
	@MethodSource("slips")
	void slipWithOneReadingIsMendedOnlyByRepair(String reply, String text) {
		assertThat(Replies.read(Note.class, Replies.json(reply), "repair")).isEqualTo(new Note(text));
		assertThat(Replies.problems(Note.class, Replies.json(reply))).extracting(Problem::kind)
			.containsExactly(Problem.Kind.SYNTAX);
	}

	@Test
	void innerQuotesAreMendedWhereOnlyProseFollows() {
		assertThat(Replies.outcome(Note.class, "{`text`:`say `hi` now`}\nDone.", "repair"))
			.isEqualTo(new Note("say \"hi\" now"));
	}

	@Test
	void pythonLiteralsAreMended() {
		assertThat(Replies.read(Map.class, "{'a': [True, False, None]}", "repair"))
			.isEqualTo(Map.of("a", Arrays.asList(true, false, null)));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`text`:`a", "{`text`:`a`", "{`text`:`a`,", "{'text':'it's'}", "{`text`:a}",
			"{`text`:`C:\\docs\\new`}", "{`text`:`a\n\\frac{1}{2}`}", "{`text`:`a` `text`:`b`}", "{`text`:`a`,,}",
			"{`text`:NaN}", "{`text`:`a`, ...}", "{`text`:`a` /* open }", "{`text`:`a`, // ... the rest\n}" })
	void nothingIsClosedGuessedOrDropped(String reply) {
		assertThat(Replies.read(Note.class, Replies.json(reply), "repair")).isNull();
	}

	@ParameterizedTest
	@ValueSource(strings = { "a\\_b", "2 \\* 3", "\\# 1", "a\\-b", "\\[1\\]", "\\$5", "\\xf8", "\\U0001F600",
			"\\u{1F600}", "\\u00f", "\\033[0m", "a\\\nb", "\\v", "a `b` \\boxed{1}", "a `b\\tc` d", "a `b` \\`c\\`" })
	void backslashWithTwoReadingsIsRefused(String text) {
		assertThat(Replies.outcome(Note.class, "{`text`:`" + text + "`}", "repair")).isEqualTo(Kind.SYNTAX);
	}

	@ParameterizedTest
	@ValueSource(strings = { "[`a`, // and 40 more\n`z`]", "[`a` /* etc. */]", "[`a`, /* noch 40 */]",
			"[`a`\n# les suivants\n]", "[`a`,\n// 2 to 39\n`z`]", "[/* colours */]", "[] // to fill in\n",
			"[`a`], // remaining fields omitted\n", "[`a`],\n// phone\n", "[`a`] // b, c…\n" })
	void commentThatMayStandForDataIsRefused(String tags) {
		assertThat(Replies.outcome(Tags.class, "{`tags`:" + tags + "}", "repair")).isEqualTo(Kind.SYNTAX);
	}

	@ParameterizedTest
	@ValueSource(strings = { "`Kari `K, `phone`:`1`", "`Kari, `phone`:`1`", "`Kari”, `phone`:`1`",
			"“Kari`, `phone`: `1”", "`a `+x+` b`", "\"\"Kari\"\"", "`a \"\"b\"\" c`", "`say `a`: b`",
			"`Kari`;`phone`:`1`", "`a `b` `phone`:`1`", "“a “b” c”", "`see `//x` here`\n", "`a `b` and `} c`" })
	void quotesWithTwoReadingsAreRefused(String rest) {
		assertThat(Replies.outcome(Contact.class, "{`name`:" + rest + "}", "repair")).isEqualTo(Kind.SYNTAX);
	}

	@Test
	void commaIsSuppliedOnlyAtALinesEnd() {
		assertThat(Replies.outcome(Types.NUMBERS, "[1\r\n2 // two\n3]", "repair")).isEqualTo(List.of(1, 2, 3));
		assertThat(Replies.outcome(Contact.class, "{name: `a `b` c`\nphone: `1`}", "repair"))
			.isEqualTo(new Contact("a \"b\" c", "1"));
		assertThat(Replies.outcome(Types.NUMBERS, "[1 2]", "repair")).isEqualTo(Kind.SYNTAX);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`City`:{`name`:`Oslo`}}", "{`value`:{`name`:`Oslo`}}", "{`properties`:{`name`:`Oslo`}}",
			"{`name`:`x`} Final: {city: {'name':'Oslo'},}", "```json\n`{\\`name\\`:\\`Oslo\\`}`\n```",
			"<think>hm</think>`{\\n \\`name\\`: \\`Oslo\\`}`", "Here: `{\\`name\\`:\\`Oslo\\`}`.",
			"`{\\`city\\`:{\\`name\\`:\\`Oslo\\`}}`" })
	void wrapperIsTakenOffOnlyByRepair(String reply) {
		assertThat(Replies.outcome(City.class, reply, "repair")).isEqualTo(new City("Oslo"));
		assertThat(Replies.outcome(City.class, reply)).isIn(Kind.UNKNOWN_PROPERTY, Kind.WRONG_TYPE, Kind.SYNTAX);
	}

	@ParameterizedTest
	@ValueSource(strings = { "cities", "City_List", "city", "values" })
	void listsWrapperMayBeNamedForItsElements(String key) {
		assertThat(Replies.outcome(Types.CITIES, "{`" + key + "`:[{`name`:`Oslo`}]}", "repair"))
			.isEqualTo(List.of(new City("Oslo")));
		assertThat(Replies.outcome(Types.CITIES, "[{`name`:`x`}] Final: {`" + key + "`:[]}", "repair"))
			.isEqualTo(List.of());
	}

	@Test
	void wrapperThatMayBeDataStays() {
		assertThat(Replies.outcome(City.class, "{`city`:{`name`:`Oslo`},`sure`:false}", "repair"))
			.isEqualTo(Kind.UNKNOWN_PROPERTY);
		assertThat(Replies.outcome(City.class, "{`properties`:{`name`:{`type`:`string`}}}", "repair"))
			.isEqualTo(Kind.UNKNOWN_PROPERTY);
		assertThat(Replies.outcome(Types.CITIES, "{`errors`:[{`name`:`x`}]}", "repair")).isEqualTo(Kind.WRONG_TYPE);
		assertThat(Replies.outcome(Order.class, "{`items`:{`id`:1}}", "repair")).isEqualTo(Kind.WRONG_TYPE);
		assertThat(Replies.outcome(Map.class, "{`value`:{`a`:1}}", "repair"))
			.isEqualTo(Map.of("value", Map.of("a", 1)));
		assertThat(Replies.outcome(String.class, "`{\\`a\\`:1}`", "repair")).isEqualTo("{\"a\":1}");
		assertThat(Replies.outcome(City.class, "`It is {\\`name\\`:\\`Oslo\\`} or not`", "repair"))
			.isEqualTo(Kind.WRONG_TYPE);
	}

}
