package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.Year;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Labeller;
import io.github.jsonguardrail.support.Pallet;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Shelf;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

/**
 * What beans and the builder make of a reply with nothing set.
 */
@NullUnmarked
class BindingDefaultsTests {

	/** Each form in which Jackson reads an {@code int}, with a place for its property. */
	static Stream<Arguments> forms() {
		return Stream.of(arguments(Count.class, "{`name`:`a`%s}"), arguments(Bean.class, "{`name`:`a`%s}"),
				arguments(Built.class, "{`name`:`a`%s}"), arguments(Flat.class, "{`name`:`a`%s}"),
				arguments(Delegating.class, "{`name`:`a`%s}"), arguments(Count[].class, "[{`name`:`a`%s}]"),
				arguments(Figure.class, "{`name`:`a`%s,`kind`:`dots`}"),
				arguments(Deep.class, "{`rooms`:{`a`:[{`name`:`a`%s}]}}"),
				arguments(Open.class, "{`any`:{`name`:`a`%s}}"));
	}

	@ParameterizedTest
	@MethodSource("forms")
	void everyFormHasTheSameRules(Type type, String reply) {
		for (String right : List.of(",`n`:3", ",`n`:3.0", ",`n`:`3`")) {
			assertThat(outcome(type, reply.formatted(right))).as(right).isNotInstanceOf(Kind.class);
		}
		assertThat(Stream.of(",`n`:3.7", ",`n`:` `", ",`n`:null", "", ",`n`:1,`n`:2"))
			.map((wrong) -> outcome(type, reply.formatted(wrong)))
			.containsExactly(Kind.WRONG_TYPE, Kind.WRONG_TYPE, Kind.NULL_VALUE, Kind.MISSING_PROPERTY,
					Kind.DUPLICATE_KEY);
	}

	@ParameterizedTest
	@ValueSource(strings = { "`whole`:3.7", "`whole`:`007`", "`small`:200", "`small`:`200`", "`big`:3.7",
			"`real`:1e999", "`real`:1e-999", "`real`:`NaN`", "`real`:`Infinity`", "`real`:9007199254740993",
			"`single`:1e39", "`single`:16777217", "`flag`:1", "`level`:1", "`level`:`1`", "`letter`:65",
			"`date`:1709200000", "`date`:`1709200000`", "`date`:`2031-02-30`", "`day`:`30.02.2031`", "`year`:31",
			"`year`:`31`", "`id`:`AAAAAAAAAAAAAAAAAAAAAA==`", "`atomic`:3.7", "`maybe`:3.7", "`optional`:3.7",
			"`ints`:[1,2.5]", "`ints`:[1,null]", "`flags`:[0]", "`byByte`:{`200`:1}", "`byInt`:{`1`:1,`01`:2}",
			"`byId`:{`1-1-1-1-1`:1}", "`pair`:[1.5,2]", "`pair`:[1]", "`any`:{`a`:1,`a`:2}" })
	void valueThatBindingWouldChangeIsRejected(String property) {
		assertThat(Replies.problems(guardrail(Scalars.class), Replies.json("{" + property + "}"))).singleElement()
			.extracting(Problem::path, InstanceOfAssertFactories.STRING)
			.startsWith("$." + property.split("`", -1)[1]);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			value = { "`whole`:1e2|whole=100", "`whole`:` `|whole=null", "`small`:-128|small=-128",
					"`real`:0.1234567890123456789|real=0.12345678901234568", "`real`:2e30|real=2.0E30",
					"`single`:19.99|single=19.99", "`flag`:`true`|flag=true", "`year`:2031|year=2031",
					"`year`:`2031`|year=2031", "`day`:`28.02.2031`|day=2031-02-28",
					"`maybe`:null|maybe=OptionalInt.empty", "`byInt`:{`1`:2}|byInt={1=2}", "`atomic`:4.0|atomic=4",
					"`letter`:`x`|letter=x", "`level`:null|level=null" })
	void valueThatBindingKeepsIsAccepted(String property, String bound) {
		assertThat(outcome(Scalars.class, "{" + property + "}")).asString().contains(bound + ",");
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:`a`}", "{`n`:null,`name`:`a`}", "{`name`:`a` , `n` : null }",
			"{`name`:`a`,`n`:` `,`on`:null}", "{`n`:null,`name`:`a`,`on`:null}" })
	void primitiveKeepsItsDefault(String reply) {
		assertThat(outcome(Preset.class, reply)).extracting("n", "on").containsExactly(5, true);
	}

	@Test
	void defaultOfABuilderOrAConstructorCounts() {
		assertThat(outcome(Built.class, "{`n`:1}")).extracting("copies").isEqualTo(2);
		assertThat(outcome(Page.class, "{`title`:`a`}")).isEqualTo(new Page("a", 20));
	}

	@Test
	void strictAcceptsADefaultAndAWholeNumberWithAPoint() {
		assertThat(Replies.outcome(Preset.class, "{`name`:`a`}", "strict")).extracting("n").isEqualTo(5);
		assertThat(Replies.outcome(Count.class, "{`name`:`a`,`n`:3.0}", "strict")).isEqualTo(new Count("a", 3));
	}

	@Test
	void objectNeedsOneOfItsPropertiesUnlessEachIsOptional() {
		assertThat(outcome(Note.class, "{}")).isEqualTo(Kind.MISSING_PROPERTY);
		assertThat(outcome(Note.class, "{`unknown`:1}")).isEqualTo(Kind.MISSING_PROPERTY);
		assertThat(outcome(Note[].class, "[{`text`:`a`},{}]")).isEqualTo(Kind.MISSING_PROPERTY);
		assertThat(outcome(Note.class, "{`text`:null}")).isEqualTo(new Note(null, null));
		assertThat(outcome(Hint.class, "{}")).isEqualTo(new Hint(null, Optional.empty()));
		assertThat(outcome(Figure.class, "{`kind`:`blank`}")).isEqualTo(new Blank());
	}

	@Test
	void repromptOffersNullWhereThatIsAccepted() {
		assertThat(Replies.problems(Note.class, "{}")).map(Problem::message)
			.allMatch((message) -> message.endsWith("or null where there is none"));
		assertThat(Replies.problems(guardrail(Scalars.class), "{\"whole\":\"unknown\"}").get(0).message())
			.endsWith("where there is no value, write null");
		assertThat(Replies.problems(Count.class, "{\"n\":null}").get(0).message()).endsWith("do not make one up");
	}

	@Test
	void nullIsRejectedWhereTheTypeForbidsIt() {
		assertThat(outcome(Marked.class, "{`name`:`a`,`tags`:[],`notes`:[null]}")).isInstanceOf(Marked.class);
		assertThat(outcome(Marked.class, "{`name`:null,`tags`:[]}")).isEqualTo(Kind.NULL_VALUE);
		assertThat(outcome(Marked.class, "{`name`:`a`}")).isEqualTo(Kind.MISSING_PROPERTY);
		assertThat(outcome(Marked.class, "{`name`:`a`,`tags`:[null]}")).isEqualTo(Kind.NULL_VALUE);
		assertThat(outcome(Annotated.class, "{`tags`:[]}")).isEqualTo(Kind.MISSING_PROPERTY);
		assertThat(outcome(Annotated.class, "{`name`:`a`,`tags`:[null]}")).isEqualTo(Kind.NULL_VALUE);
		assertThat(outcome(Annotated.class, "{`name`:`a`}")).isEqualTo(new Annotated("a", null));
	}

	@Test
	void quotedNullIsNullOnlyWhereTheTextMayBeNull() {
		assertThat(outcome(Note.class, "{`text`:`null`,`author`:`Null`}")).isEqualTo(new Note(null, "Null"));
		assertThat(outcome(Annotated.class, "{`name`:`null`}")).isEqualTo(new Annotated("null", null));
		assertThat(outcome(Types.WORDS, "[`null`]")).isEqualTo(List.of("null"));
	}

	@Test
	void fractionOfAnOpenTypeKeepsItsDigits() {
		String reply = "{`long`:1234567890.123456789012,`short`:19.90}";
		BigDecimal digits = new BigDecimal("1234567890.123456789012");
		assertThat(outcome(Map.class, reply)).isEqualTo(Map.of("long", digits, "short", 19.9));
		assertThat((JsonNode) outcome(JsonNode.class, reply)).map(JsonNode::numberValue).containsExactly(digits, 19.9);
		assertThat(outcome(Figure.class, "{`size`:" + digits + ",`kind`:`blob`}")).isEqualTo(new Blob(digits));
	}

	@Test
	void kotlinKeepsItsDefaultsAndItsNullness() {
		Starter.runner()
			.withPropertyValues("guardrail.outputs.pallet.type=" + Pallet.class.getName())
			.run((context) -> {
				JsonExtractorOutputGuardrail<?> pallets = context.getBean("palletGuardrail",
						JsonExtractorOutputGuardrail.class);
				Pallet expected = new Pallet(7, List.of(), List.of(), 1, false, "box", Map.of());
				assertThat(outcome(pallets, "{`id`:7,`tags`:[]}")).isEqualTo(expected);
				assertThat(outcome(pallets, "{`id`:7,`tags`:[],`copies`:null,`unit`:null,`damaged`:null}"))
					.isEqualTo(expected);
				assertThat(outcome(pallets, "{`id`:7,`tags`:[],`notes`:[null]}")).isInstanceOf(Pallet.class);
				assertThat(outcome(pallets, "{`tags`:[]}")).isEqualTo(Kind.MISSING_PROPERTY);
				assertThat(outcome(pallets, "{`id`:7,`tags`:[null]}")).isEqualTo(Kind.NULL_VALUE);
				assertThat(outcome(pallets, "{`id`:7,`tags`:[],`sizes`:{`a`:[null]}}")).isEqualTo(Kind.NULL_VALUE);
			});
	}

	@Test
	void kotlinClassThatNeedsNoModuleIsHeldToItsTypesToo() {
		assertThat(outcome(Shelf.class, "{`labels`:[`a`],`depth`:null}")).isEqualTo(new Shelf(List.of("a"), 0, 4));
		assertThat(outcome(Shelf.class, "{`labels`:[null]}")).isEqualTo(Kind.NULL_VALUE);
	}

	@Test
	void elementOfAnAnswerIsNotNullWhereItsMethodForbidsThat() {
		ScriptedModel marked = new ScriptedModel("[\"a\",null]", "[\"a\"]");
		assertThat(Starter.guard(Tagger.class, marked).tags("q")).containsExactly("a");
		ScriptedModel kotlin = new ScriptedModel("[\"a\",null]", "[\"a\"]");
		assertThat(Starter.guard(Labeller.class, kotlin).labels("q")).containsExactly("a");
		assertThat(Starter.guard(Tagger.class, new ScriptedModel("[\"a\",null]")).notes("q")).containsExactly("a",
				null);
	}

	@Test
	void publicConstructorsStayAPlainMapper() {
		assertThat(outcome(new JsonExtractorOutputGuardrail<>(Count.class), "{`name`:`null`,`n`:3.7}"))
			.isEqualTo(new Count("null", 3));
		assertThat(outcome(new JsonExtractorOutputGuardrail<>((Type) Count.class), "{}")).isEqualTo(new Count(null, 0));
		assertThat(outcome(new JsonExtractorOutputGuardrail<>(Map.class), "{`a`:1,`a`:0.1234567890123456789}"))
			.isEqualTo(Map.of("a", 0.12345678901234568));
	}

	private static JsonExtractorOutputGuardrail<Object> guardrail(Type type) {
		return JsonExtractorOutputGuardrail.builder(type)
			.addModule(new JavaTimeModule())
			.addModule(new Jdk8Module())
			.build();
	}

	private static Object outcome(Type type, String reply) {
		return outcome(guardrail(type), reply);
	}

	private static Object outcome(JsonExtractorOutputGuardrail<?> guardrail, String reply) {
		Object value = Replies.read(guardrail, Replies.json(reply));
		return (value != null) ? value : Replies.problems(guardrail, Replies.json(reply)).get(0).kind();
	}

	@NullMarked
	interface Tagger {

		@JsonGuardrail(name = "tags")
		List<String> tags(String text);

		@JsonGuardrail(name = "notes")
		List<@Nullable String> notes(String text);

	}

	record Count(String name, int n) {
	}

	static class Bean {

		public String name;

		public int n;

	}

	static class Preset {

		public String name;

		public int n = 5;

		public boolean on = true;

	}

	record Page(String title, int size) {

		Page {
			size = (size == 0 && !title.isEmpty()) ? 20 : size;
		}

	}

	@JsonDeserialize(builder = Built.Builder.class)
	record Built(String name, int n, int copies) {

		static class Builder {

			public String name;

			public int n;

			public int copies = 2;

			Built build() {
				return new Built(this.name, this.n, this.copies);
			}

		}

	}

	static class Flat {

		@JsonUnwrapped
		public Bean bean;

	}

	record Delegating(Count count) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		Delegating {
		}

	}

	record Deep(Map<String, Set<Count>> rooms) {
	}

	static class Open {

		@JsonAnySetter
		public Map<String, Count> others = new HashMap<>();

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes({ @JsonSubTypes.Type(value = Dots.class, name = "dots"),
			@JsonSubTypes.Type(value = Blank.class, name = "blank"),
			@JsonSubTypes.Type(value = Blob.class, name = "blob") })
	interface Figure {

	}

	record Dots(String name, int n) implements Figure {
	}

	record Blank() implements Figure {
	}

	record Blob(Object size) implements Figure {
	}

	@JsonFormat(shape = JsonFormat.Shape.ARRAY)
	record Pair(int x, int y) {
	}

	record Scalars(Integer whole, Byte small, BigInteger big, Double real, Float single, Boolean flag,
			Types.Level level, Character letter, Date date, @JsonFormat(pattern = "dd.MM.yyyy") LocalDate day,
			Year year, UUID id, AtomicInteger atomic, OptionalInt maybe, Optional<Long> optional, int[] ints,
			boolean[] flags, Map<Byte, Integer> byByte, Map<Integer, Integer> byInt, Map<UUID, Integer> byId, Pair pair,
			Object any) {
	}

	@JsonIgnoreProperties(ignoreUnknown = true)
	record Note(String text, String author) {
	}

	record Hint(@Nullable String text, Optional<String> author) {
	}

	@NullMarked
	record Marked(String name, List<String> tags, @Nullable List<@Nullable String> notes) {
	}

	record Annotated(@NonNull String name, List<@NonNull String> tags) {
	}

}
