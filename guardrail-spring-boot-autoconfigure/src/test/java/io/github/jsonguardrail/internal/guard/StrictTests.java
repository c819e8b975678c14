package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Type;
import java.util.stream.Stream;

import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Contact;
import io.github.jsonguardrail.support.Types.Note;
import io.github.jsonguardrail.support.Types.Order;
import io.github.jsonguardrail.support.Types.Stock;
import io.github.jsonguardrail.support.Types.Tags;
import io.github.jsonguardrail.support.Types.Ticket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

class StrictTests {

	static Stream<Arguments> letThroughByDefault() {
		return Stream.of(arguments(Stock.class, "{`count`:`3`}", "WRONG_TYPE $.count"),
				arguments(City.class, "{`name`:3}", "WRONG_TYPE $.name"),
				arguments(City.class, "{`name`:null}", "NULL_VALUE $.name"),
				arguments(Order.class, "{`id`:1}", "MISSING_PROPERTY $.items"),
				arguments(Tags.class, "{`tags`:[`a`,null]}", "NULL_VALUE $.tags[1]"),
				arguments(Contact.class, "{`name`:`a`,`phone`:`null`}", "INVALID_VALUE $.phone"),
				arguments(Contact.class, "{`name`:`a`,`phone`:` n/a`}", "INVALID_VALUE $.phone"));
	}

	@ParameterizedTest
	@MethodSource("letThroughByDefault")
	void strictNeedsEachPropertyInItsOwnJsonType(Type type, String reply, String problem) {
		assertThat(Replies.read(type, Replies.json(reply))).isNotNull();
		assertThat(Replies.problems(type, Replies.json(reply), "strict"))
			.map((found) -> found.kind() + " " + found.path())
			.containsExactly(problem);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:`a`}", "{`name`:`a`,`phone`:null}", "{`name`:`a`} Again: { `name` : `a` }" })
	void nullablePropertyAndOneAnswerSaidTwicePass(String reply) {
		assertThat(Replies.read(Contact.class, Replies.json(reply), "strict")).isEqualTo(new Contact("a", null));
	}

	@Test
	void constantInTheWrongCaseIsRejectedWithItsRightSpelling() {
		assertThat(Replies.problems(Ticket.class, Replies.json("{`level`:`High`}"), "strict", "repair")).singleElement()
			.hasToString(Replies.json("$.level: expected `LOW` or `HIGH`, got `High`; write it as `HIGH`"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "None", "NA", "null and void" })
	void textThatMayBeMeantIsNoNull(String phone) {
		assertThat(Replies.outcome(Contact.class, "{`name`:`N/A`,`phone`:`" + phone + "`}", "strict"))
			.isEqualTo(new Contact("N/A", phone));
	}

	@ParameterizedTest
	@ValueSource(strings = { "\\beta", "\\boxed{1}", "a \\neq b", "a \\ne b", "x \\to y", "5 \\text{ kg}", "$\\nu$",
			"\\rho", "\\theta", "\\tan(x)", "C:\\temp", "in d:\\build now", "C:\\new\\table.txt", "C:\\notes.txt",
			"C:\\\\Program Files\\tools", "..\\bin", "%TEMP%\\foo" })
	void backslashThatBecameAControlCharacterIsRefused(String text) {
		String reply = "{`text`:`" + text + "`}";
		assertThat(Replies.outcomes(Note.class, reply)).containsOnly(Kind.INVALID_VALUE);
	}

	@ParameterizedTest
	@ValueSource(strings = { "a\\nnew\\nnote\\nnothing", "steps:\\ni. one\\ne.g. two", "name\\ttop\\ttext\\tan apple",
			"Q:\\nwhy\\nA:\\nbecause", "Plan C:\\nwait a day", "one\\r\\ntwo\\fpage",
			"\\\\frac{1}{2}\\nC:\\\\temp\\nNext", "C:\\\\temp\\nthen run it" })
	void strictKeepsRealControlCharacters(String text) {
		assertThat(Replies.outcome(Note.class, "{`text`:`" + text + "`}", "strict")).isInstanceOf(Note.class);
	}

}
