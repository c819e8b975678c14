package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

/**
 * A type is refused where a check would do nothing, and only there.
 */
class SkippedCheckTests {

	@ParameterizedTest
	@ValueSource(
			classes = { OnBoolean.class, OnKey.class, OnBound.class, OnClass.class, OnSupertype.class, OnComputed.class,
					InKey.class, InCustom.class, InConverted.class, InParsed.class, InUnlisted.class, Renamed.class })
	void verbatimThatWouldCheckNothingIsRefused(Class<?> type) {
		assertThatIllegalArgumentException().isThrownBy(() -> JsonExtractorOutputGuardrail.builder(type).build())
			.withMessageContainingAll(type.getName(), "would be skipped", "@Verbatim");
	}

	@Test
	void beansRefuseItToo() {
		Starter.runner()
			.withPropertyValues("guardrail.outputs.quotes.type=" + InCustom.class.getName())
			.run((context) -> assertThat(context).getFailure()
				.rootCause()
				.hasMessageContainingAll("guardrail.outputs.quotes", "Quote.text is @Verbatim", "custom deserializer"));
	}

	@ParameterizedTest
	@ValueSource(classes = { Custom.class, Ignored.class, Mixed.class, JsonNode.class, Object.class })
	void typeThatSkipsNoCheckIsNotRefused(Class<?> type) {
		assertThat(Replies.read(type, Replies.json("{`kind`:`own`}"), "strict")).isNotNull();
	}

	@Test
	void variantBesideACustomOneIsStillChecked() {
		assertThat(Replies.problems(Mixed.class, Replies.json("{`kind`:`plain`,`page`:1.5}"), "strict"))
			.extracting(Problem::path)
			.containsExactly("$.page");
	}

	@ParameterizedTest
	@ValueSource(classes = { ByClassName.class, Nest.class })
	void formThatCannotBeFollowedIsRefusedOnlyUnderStrict(Class<?> type) {
		assertThat(Replies.guardrail(type)).isNotNull();
		assertThatIllegalArgumentException().isThrownBy(() -> Replies.guardrail(type, "strict"))
			.withMessageContainingAll("strict cannot look into", type.getName());
	}

	@ParameterizedTest
	@ValueSource(strings = { "2031-01-23", "\"2031-01-23\"", "{\"value\": \"2031-01-23\"}" })
	void dateWithoutItsModuleNamesTheModule(String reply) {
		assertThat(Replies.problems(LocalDate.class, reply)).singleElement().satisfies((problem) -> {
			assertThat(problem.kind()).isEqualTo(Problem.Kind.UNBINDABLE_TYPE);
			assertThat(problem.message()).contains("java.time.LocalDate", "JavaTimeModule", "addModule");
		});
	}

	@Test
	void contradictingNamesStopTheStartUpWithAnAnalysis() {
		Starter.runner()
			.withPropertyValues("guardrail.outputs.named.type=" + NamedTwice.class.getName())
			.run((context) -> assertThat(context).getFailure()
				.rootCause()
				.hasMessageContainingAll("no reply could be bound to", "Conflicting"));
	}

	record Quote(@Verbatim String text) {
	}

	record OnBoolean(@Verbatim boolean paid) {
	}

	record OnKey(Map<@Verbatim String, @Verbatim String> terms) {
	}

	record OnBound(List<? extends @Verbatim CharSequence> texts) {
	}

	@Verbatim
	record OnClass(String text) {
	}

	static class OnSupertype extends ArrayList<@Verbatim String> {

	}

	record OnComputed(String text) {

		@Verbatim
		String upper() {
			return this.text;
		}

	}

	record InKey(Map<Code, Integer> counts) {
	}

	record Code(@Verbatim String value) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		Code {
		}

	}

	@JsonDeserialize(using = Own.class)
	record InCustom(List<Quote> quotes) {
	}

	record InConverted(@JsonDeserialize(converter = ToQuote.class) Quote quote) {
	}

	static class ToQuote extends StdConverter<String, Quote> {

		@Override
		public Quote convert(String text) {
			return new Quote(text);
		}

	}

	record InParsed(Parsed parsed) {
	}

	static class Parsed {

		@Verbatim
		final String first;

		final String rest;

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		Parsed(String both) {
			this.first = both.substring(0, 1);
			this.rest = both.substring(1);
		}

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
	sealed interface InUnlisted {

	}

	record Unlisted(@Verbatim String text) implements InUnlisted {
	}

	static class Renamed {

		@Verbatim
		private final String kept;

		@JsonCreator
		Renamed(@JsonProperty("text") String text) {
			this.kept = text;
		}

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes({ @JsonSubTypes.Type(value = OwnVariant.class, name = "own"),
			@JsonSubTypes.Type(value = Plain.class, name = "plain") })
	interface Mixed {

	}

	@JsonDeserialize(using = Own.class)
	record OwnVariant() implements Mixed {
	}

	record Plain(int page) implements Mixed {
	}

	@JsonDeserialize(using = Own.class)
	static class Custom {

	}

	static class Ignored {

		public String kind;

		@JsonIgnore
		@Verbatim
		public String cache;

	}

	static class Own extends JsonDeserializer<Object> {

		@Override
		public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
			parser.skipChildren();
			return new OwnVariant();
		}

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
	interface ByClassName {

	}

	record Nest(List<Nest> inner) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		Nest {
		}

	}

	record NamedTwice(@JsonProperty("a") String name) {

		NamedTwice(String name) {
			this.name = name;
		}

		@Override
		@JsonProperty("b")
		public String name() {
			return this.name;
		}

	}

}
