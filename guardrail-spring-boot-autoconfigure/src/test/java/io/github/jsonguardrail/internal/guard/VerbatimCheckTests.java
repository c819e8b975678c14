package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.UserMessage;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.util.StringUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatNoException;

@NullUnmarked
class VerbatimCheckTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher("guardrail.defaults.max-attempts=1");

	private static Reporter reporter(String json) {
		return ATTACHER.attach(Starter.builder(Reporter.class, new ScriptedModel(Replies.json(json))).build());
	}

	private static List<Problem> problems(String json, String... input) {
		return Calls.problems(() -> reporter(json).report(Stream.of(input).<Content>map(TextContent::from).toList()));
	}

	@Test
	void inventedTextIsFoundAtAnyDepth() {
		assertThat(problems("{`q`:`no`,`free`:`no`,`all`:[`yes`,`no`],`array`:[`no`],`maybe`:`no`,`byKey`:{`k`:`no`},"
				+ "`parts`:[{`text`:`no`,`type`:`Said`},{`type`:`Guessed`,`text`:`no`}]}", "Yes, yes."))
			.allMatch((problem) -> problem.kind() == Problem.Kind.CONSTRAINT
					&& problem.message().startsWith("\"no\" is not in the input"))
			.extracting(Problem::path)
			.containsExactly("$.q", "$.all[1]", "$.array[0]", "$.maybe", "$.byKey.k", "$.parts[0].text");
	}

	@Test
	void looseFormsOfJacksonsHideNoQuotation() {
		assertThat(Calls.problems(() -> reporter(
				"{`one`:`no`,`cased`:{`TEXT`:`no`},`deduced`:[{`text`:`no`,`page`:1},{`text`:`no`,`odds`:1}]}")
			.loose("Yes."))).filteredOn((problem) -> problem.kind() == Problem.Kind.CONSTRAINT)
			.extracting(Problem::path)
			.containsExactly("$.one", "$.cased.TEXT", "$.deduced[0].text");
	}

	@ParameterizedTest
	@ValueSource(strings = { "`HE SAID 'it's 3-4`", "`  said\\t\\`IT\u2019S `", "`STRASSE -- 1.50`", "1.50", "null" })
	void styleIsIgnored(String value) {
		assertThat(problems("{`quote`:" + value + "}",
				"He\u00A0said\r\n \u201Cit\u2019s 3\u20134\u201D, Stra\u00DFe \u2014 1.50"))
			.isEmpty();
	}

	@ParameterizedTest
	@ValueSource(strings = { "two three", "two\\nthree", "twothree", "one, and two" })
	void matchSpansNoTwoTextsAndDropsNothing(String quotation) {
		assertThat(problems("{`quote`:`" + quotation + "`}", "one two", "three")).extracting(Problem::kind)
			.containsExactly(Problem.Kind.CONSTRAINT);
	}

	@Test
	void isAskedFor() {
		assertThat(Calls.outline(Said.class)).contains("\"text\": <string; copied word for word from the input>");
		assertThat(Calls.schema(Said.class).toString()).contains("copied word for word");
	}

	@Test
	void typeWithoutItNeedsNoInput() {
		assertThat(Replies.read(Guessed.class, Replies.json("{`text`:`no`}"))).isEqualTo(new Guessed("no"));
	}

	@Test
	void onAnythingButTextItIsAnError() {
		assertThatNoException()
			.isThrownBy(() -> Starter.attacher("guardrail.outputs.report.type=" + Report.class.getName()));
		assertThatException()
			.isThrownBy(() -> Starter.attacher("guardrail.outputs.misplaced.type=" + Misplaced.class.getName()))
			.havingRootCause()
			.satisfies(
					(ex) -> assertThat(StringUtils.countOccurrencesOf(ex.getMessage(), "is @Verbatim")).isEqualTo(4));
	}

	@Test
	void methodCanHaveIt() {
		Quoter quoter = Starter.guard(Quoter.class, new ScriptedModel(Replies.json("[`a`,`b`]")));
		assertThat(Calls.problems(() -> quoter.quotes("a"))).extracting(Problem::path).containsExactly("$[1]");
		assertThatException().isThrownBy(() -> Starter.guard(Guesser.class, new ScriptedModel()))
			.withMessageContaining("guess() is @Verbatim");
	}

	record Report(@Verbatim @JsonAlias("q") String quote, String free, @Verbatim Set<String> all,
			@Verbatim String[] array, @Verbatim Optional<String> maybe, Map<String, @Verbatim String> byKey,
			List<Part> parts) {
	}

	sealed interface Part {

	}

	record Said(@Verbatim String text) implements Part {
	}

	record Guessed(String text) implements Part {
	}

	record Misplaced(@Verbatim boolean flag, @Verbatim List<Said> objects, @Verbatim Map<String, String> map,
			Map<@Verbatim String, String> keys) {
	}

	interface Reporter {

		Report report(@UserMessage List<Content> texts);

		Loose loose(String text);

	}

	interface Quoter {

		@Verbatim
		Result<List<String>> quotes(String text);

	}

	interface Guesser {

		@Verbatim
		Guessed guess(String text);

	}

	record Loose(@Verbatim @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY) List<String> one,
			@JsonFormat(with = JsonFormat.Feature.ACCEPT_CASE_INSENSITIVE_PROPERTIES) Said cased,
			List<Deduced> deduced) {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
	@JsonSubTypes({ @JsonSubTypes.Type(Cited.class), @JsonSubTypes.Type(Wagered.class) })
	interface Deduced {

	}

	record Cited(@Verbatim String text, int page) implements Deduced {
	}

	record Wagered(String text, int odds) implements Deduced {
	}

}
