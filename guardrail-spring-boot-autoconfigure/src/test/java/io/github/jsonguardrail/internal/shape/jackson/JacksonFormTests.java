package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.fasterxml.jackson.annotation.JsonTypeInfo.Id;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonPOJOBuilder;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

/**
 * Each of Jackson's less usual forms of JSON is checked like a plain object.
 */
class JacksonFormTests {

	/** A type, its JSON with a place for a quote's text and page, and where those are. */
	static Stream<Arguments> forms() {
		return Stream.of(arguments(Delegating.class, "{`text`:%s,`page`:%s}", "$.text", "$.page"),
				arguments(Scalars.class, "{`code`:%s,`page`:%s}", "$.code", "$.page"),
				arguments(Listed.class, "{`texts`:[%s],`page`:%s}", "$.texts[0]", "$.page"),
				arguments(InArray.class, "[`quote`,{`text`:%s,`page`:%s}]", "$[1].text", "$[1].page"),
				arguments(InObject.class, "{`quote`:{`text`:%s,`page`:%s}}", "$.quote.text", "$.quote.page"),
				arguments(InObject.class, "{`other`:{`text`:%s,`page`:%s}}", "$.other.text", "$.other.page"),
				arguments(Beside.class, "{`body`:{`text`:%s,`page`:%s},`kind`:`quote`}", "$.body.text", "$.body.page"),
				arguments(Untyped.class, "{`body`:{`kind`:`quote`,`text`:%s,`page`:%s}}", "$.body.text", "$.body.page"),
				arguments(Row.class, "[%s,%s]", "$[0]", "$[1]"),
				arguments(Row[].class, "[[%s,%s]]", "$[0][0]", "$[0][1]"),
				arguments(OpenBySetter.class, "{`any`:{`text`:%s,`page`:%s}}", "$.any.text", "$.any.page"),
				arguments(OpenTexts.class, "{`any`:%s,`page`:%s}", "$.any", "$.page"),
				arguments(Linked.class, "{`@id`:1,`text`:%s,`page`:%s,`next`:1}", "$.text", "$.page"),
				arguments(Flat.class, "{`said`:%s,`page`:%s}", "$.said", "$.page"),
				arguments(Converted.class, "{`text`:%s,`page`:%s}", "$.text", "$.page"),
				arguments(Built.class, "{`text`:%s,`page`:%s}", "$.text", "$.page"),
				arguments(Inheriting.class, "{`texts`:[%s],`page`:%s}", "$.texts[0]", "$.page"),
				arguments(Fluent.class, "{`text`:%s,`page`:%s}", "$.text", "$.page"),
				arguments(Deduced.class, "{`text`:%s,`page`:%s}", "$.text", "$.page"));
	}

	private static Object ask(Type type, boolean strict, String reply) {
		return JsonExtractorOutputGuardrail.builder(type)
			.strict(strict)
			.maxAttempts(1)
			.build()
			.chat(new ScriptedModel(Replies.json(reply)), "It is what was said, a while ago.");
	}

	private static List<Problem> rejection(Type type, String reply) {
		return Starter.invalidReply(catchThrowable(() -> ask(type, true, reply))).problems();
	}

	private static String outline(Type type) {
		return Calls.outline(type);
	}

	@ParameterizedTest
	@MethodSource("forms")
	void verbatimIsChecked(Type type, String json, String textPath) {
		assertThat(ask(type, true, json.formatted("`what was said`", 1))).isNotNull();
		assertThatExceptionOfType(OutputGuardrailException.class)
			.isThrownBy(() -> ask(type, false, json.formatted("`invented`", 1)))
			.satisfies((thrown) -> assertThat(Starter.invalidReply(thrown).problems()).extracting(Problem::path)
				.containsExactly(textPath));
	}

	@ParameterizedTest
	@MethodSource("forms")
	void strictIsChecked(Type type, String json, String textPath, String pagePath) {
		assertThat(rejection(type, json.formatted("null", "`3`"))).extracting(Problem::path)
			.containsExactly(textPath, pagePath);
	}

	@Test
	void secondCreatorIsNoWayAroundVerbatim() {
		assertThat(ask(Terse[].class, false, "[`what was said`]"))
			.isEqualTo(new Terse[] { new Terse("what was said", 0) });
		assertThatExceptionOfType(OutputGuardrailException.class)
			.isThrownBy(() -> ask(Terse[].class, false, "[`invented`]"));
	}

	@Test
	void faultsOfTheFormItselfAreNamed() {
		assertThat(problems(Row.class, "[`a`]")).containsExactly("MISSING_PROPERTY $[1]");
		assertThat(problems(Row.class, "[`a`,1,2]")).containsExactly("UNKNOWN_PROPERTY $[2]");
		assertThat(problems(InArray.class, "[`joke`,{}]")).containsExactly("UNKNOWN_CONSTANT $[0]");
		assertThat(problems(Beside.class, "{`kind`:`joke`,`body`:{}}")).containsExactly("UNKNOWN_CONSTANT $.kind");
		assertThat(problems(Beside.class, "{`body`:{}}")).containsExactly("MISSING_PROPERTY $.kind");
	}

	@Test
	void violationHasThePathOfItsForm() {
		assertThat(problems(Row.class, "[`a`,0]")).containsExactly("CONSTRAINT $[1]");
		assertThat(problems(InArray.class, "[`quote`,{`text`:`a`,`page`:0}]")).containsExactly("CONSTRAINT $[1].page");
		assertThat(problems(OpenTexts.class, "{`any`:`a`,`page`:1}")).containsExactly("CONSTRAINT $.any");
		assertThat(problems(Scalars.class, "{`code`:`a`,`page`:1}")).containsExactly("CONSTRAINT $.code");
		assertThat(problems(Texts.class, "[]")).containsExactly("CONSTRAINT $");
	}

	private static List<String> problems(Type type, String reply) {
		return rejection(type, reply).stream().map((problem) -> problem.kind() + " " + problem.path()).toList();
	}

	@Test
	void formIsAskedFor() {
		assertThat(outline(Row.class))
			.isEqualTo("[<string; text; copied word for word from the input>, <integer; page; at least 1>]");
		assertThat(outline(InArray.class)).startsWith("[\"quote\", {").endsWith("}]");
		assertThat(outline(Beside.class)).contains("} <where \"kind\" is \"quote\">", "\"kind\": \"quote\"");
		assertThat(outline(OpenTexts.class))
			.contains("<any other key>: <string; copied word for word from the input; length at least 2>");
		assertThat(outline(Linked.class)).contains("\"@id\": <integer; or null>", "or the id of such an object");
		assertThat(outline(Scalars.class)).contains("copied word for word from the input; length at least 2");
	}

	@Test
	void constraintOfWhatACreatorKeepsIsChecked() {
		assertThat(outline(Delegating.class)).contains("at least 1");
		assertThat(problems(Delegating.class, "{`text`:`a`,`page`:0}")).containsExactly("CONSTRAINT $.page");
	}

	record Quote(@Verbatim @JsonAlias("said") String text, @Min(1) int page) {
	}

	record Delegating(Quote kept) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		static Delegating of(Quote quote) {
			return new Delegating(quote);
		}

	}

	record Scalars(@Valid Code code, int page) {
	}

	record Code(@Verbatim @Size(min = 2) String value) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		Code {
		}

	}

	record Listed(Texts texts, int page) {
	}

	record Texts(@Size(min = 1) List<String> all) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		static Texts of(List<@Verbatim String> all) {
			return new Texts(all);
		}

	}

	record Terse(@Verbatim String text, int page) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		static Terse of(String text) {
			return new Terse(text, 0);
		}

	}

	@JsonTypeInfo(use = Id.NAME, include = As.WRAPPER_ARRAY)
	@JsonSubTypes(@JsonSubTypes.Type(value = ArrayQuote.class, name = "quote"))
	interface InArray {

	}

	record ArrayQuote(@Verbatim String text, @Min(1) int page) implements InArray {
	}

	@JsonTypeInfo(use = Id.NAME, include = As.WRAPPER_OBJECT, defaultImpl = ObjectQuote.class)
	@JsonSubTypes(@JsonSubTypes.Type(value = ObjectQuote.class, name = "quote"))
	interface InObject {

	}

	record ObjectQuote(@Verbatim String text, int page) implements InObject {
	}

	record Beside(@JsonTypeInfo(use = Id.NAME, include = As.EXTERNAL_PROPERTY,
			property = "kind") @JsonSubTypes(@JsonSubTypes.Type(value = Quote.class, name = "quote")) Object body) {
	}

	record Untyped(@JsonTypeInfo(use = Id.NAME,
			property = "kind") @JsonSubTypes(@JsonSubTypes.Type(value = Quote.class, name = "quote")) Object body) {
	}

	@JsonFormat(shape = JsonFormat.Shape.ARRAY)
	@JsonPropertyOrder({ "text", "page" })
	record Row(@Verbatim String text, @Min(1) int page) {
	}

	static class OpenBySetter {

		@JsonAnySetter
		void put(String key, Quote value) {
		}

	}

	static class OpenTexts {

		public int page;

		private final Map<String, @Verbatim @Size(min = 2) String> others = new HashMap<>();

		@JsonAnySetter
		void put(String key, String value) {
			this.others.put(key, value);
		}

	}

	@JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
	static class Linked {

		@Verbatim
		public String text;

		public int page;

		public @Nullable Linked next;

	}

	static class Flat {

		@JsonUnwrapped
		public Quote quote;

	}

	@JsonDeserialize(converter = FromQuote.class)
	record Converted(String summary) {
	}

	record Said(@Verbatim String text, int page) {
	}

	static class FromQuote extends StdConverter<Said, Converted> {

		@Override
		public Converted convert(Said quote) {
			return new Converted(quote.text());
		}

	}

	@JsonDeserialize(builder = Built.Maker.class)
	record Built(String text, int page) {

		@JsonPOJOBuilder(withPrefix = "")
		static class Maker {

			private String text;

			private int page;

			public Maker text(@Verbatim String value) {
				this.text = value;
				return this;
			}

			public Maker page(int value) {
				this.page = value;
				return this;
			}

			public Built build() {
				return new Built(this.text, this.page);
			}

		}

	}

	static class Fluent {

		public String text;

		public int page;

		@Verbatim
		String text() {
			return this.text;
		}

	}

	interface Quoting {

		List<@Verbatim String> texts();

	}

	record Inheriting(List<String> texts, int page) implements Quoting {
	}

	@JsonTypeInfo(use = Id.DEDUCTION, defaultImpl = Unsure.class)
	@JsonSubTypes({ @JsonSubTypes.Type(Dated.class), @JsonSubTypes.Type(Signed.class) })
	interface Deduced {

	}

	record Dated(String text, int page, int year) implements Deduced {
	}

	record Signed(String text, int page, String author) implements Deduced {
	}

	record Unsure(@Verbatim String text, int page) implements Deduced {
	}

}
