package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.InferenceModule;
import io.github.jsonguardrail.internal.shape.jackson.MethodConstraints;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class VerbatimCheckTests {

	private static BoundType bind(Type type) {
		return BoundType.of(type, List.of(new Jdk8Module(), new InferenceModule()), 128);
	}

	private static List<Problem> problems(BoundType bound, Slot answer, String json, String... input) {
		Findings problems = new Findings();
		VerbatimCheck.of(bound.mapper(), answer, List.of())
			.check(Candidate.unbound(Replies.json(json), false),
					Input.of(null, Stream.of(input).<ChatMessage>map(UserMessage::from).toList()), problems);
		return problems.problems();
	}

	private static List<Problem> problems(String json, String... input) {
		BoundType bound = bind(Report.class);
		return problems(bound, Slot.of(bound.shape()), json, input);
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
		BoundType bound = bind(Loose.class);
		assertThat(problems(bound, bound.answer(),
				"{`one`:`no`,`cased`:{`TEXT`:`no`},`deduced`:[{`text`:`no`,`page`:1},{`text`:`no`,`odds`:1}]}", "Yes."))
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
		Format format = Format.of("Said", bind(Said.class).answer());
		assertThat(format.outline()).contains("\"text\": <string; copied word for word from the input>");
		assertThat(format.schema().toString()).contains("copied word for word");
	}

	@Test
	void typeWithoutItHasNoCheck() {
		BoundType bound = bind(Guessed.class);
		assertThat(VerbatimCheck.of(bound.mapper(), Slot.of(bound.shape()), List.of())).isNull();
	}

	@Test
	void onAnythingButTextItIsAFault() {
		assertThat(bind(Report.class).faults()).isEmpty();
		assertThat(bind(Misplaced.class).faults()).hasSize(4).allMatch((fault) -> fault.contains("is @Verbatim"));
	}

	@Test
	void methodCanHaveIt() throws Exception {
		BoundType bound = bind(Types.WORDS);
		MethodConstraints method = MethodConstraints.of(Quoter.class.getMethod("quotes", String.class), bound);
		assertThat(method.checked()).isFalse();
		assertThat(problems(bound, method.slot(), "[`a`,`b`]", "a")).extracting(Problem::path).containsExactly("$[1]");
		assertThat(MethodConstraints.of(Quoter.class.getMethod("guess", String.class), bind(Guessed.class)).faults())
			.singleElement()
			.asString()
			.contains("guess() is @Verbatim");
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

	interface Quoter {

		@Verbatim
		Result<List<String>> quotes(String text);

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
