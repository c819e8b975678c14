package io.github.jsonguardrail;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonFilter;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

/**
 * A value is checked, compared and shown as a model writes it, however its class is
 * written in the application's own responses.
 */
@NullUnmarked
class ValueAsWrittenTests {

	private static final String RIGHT = Replies.json("{`n`:0,`card`:`A-17`}");

	private static final String WRONG = Replies.json("{`n`:0,`card`:`B-2`}");

	static Stream<Class<?>> types() {
		return Stream.of(WriteOnly.class, OnlySet.class, Masked.class, Filtered.class, Sparse.class, Derived.class,
				Open.class, OpenRecord.class);
	}

	@ParameterizedTest
	@MethodSource("types")
	<T> void exampleShowsWhatTheModelIsToWrite(Class<T> type) {
		ScriptedModel model = new ScriptedModel(RIGHT);
		JsonExtractorOutputGuardrail.builder(type)
			.examples(List.of(new Example<>("Earlier", valueOf(type, WRONG))))
			.build()
			.check(model, "A-17");
		assertThat(model.texts(0)).endsWith("Earlier", WRONG, "A-17");
	}

	@ParameterizedTest
	@MethodSource("types")
	<T> void calibrationSeesEachValue(Class<T> type) {
		JsonExtractorOutputGuardrail<T> guardrail = JsonExtractorOutputGuardrail.builder(type).build();
		T truth = valueOf(type, RIGHT);
		assertThat(Calibration
			.of(List.of(new Example<>(RIGHT, truth), new Example<>(WRONG, truth)),
					(reply) -> guardrail.checkReply(reply, "A-17 or B-2"))
			.report()).contains("Answered rightly: 1 of 2");
	}

	@Test
	void correctionIsLookedUpThoughResponsesHideIt() {
		assertThat(JsonExtractorOutputGuardrail.builder(WriteOnly.class)
			.build()
			.checkValue(new WriteOnly(0, "B-2"), "A-17")
			.doubts()).map(Problem::path).containsExactly("$.card");
		assertThat(JsonExtractorOutputGuardrail.builder(Masked.class)
			.build()
			.checkValue(new Masked(0, "A-17"), "A-17")
			.doubts()).isEmpty();
		assertThat(JsonExtractorOutputGuardrail.builder(MaskedList.class)
			.build()
			.checkValue(new MaskedList(List.of("A-17")), "A-17")
			.evidence()).map(Evidence::passage).containsExactly("A-17");
	}

	@Test
	void propertyThatCannotBeReadIsNeverPassedOver() {
		String remedy = "the property 'card' can be set, but not read";
		JsonExtractorOutputGuardrail<Unreadable> guardrail = JsonExtractorOutputGuardrail.builder(Unreadable.class)
			.build();
		Unreadable value = valueOf(Unreadable.class, RIGHT);
		List<Example<Unreadable>> examples = List.of(new Example<>(WRONG, value));
		assertThatIllegalStateException().isThrownBy(() -> guardrail.checkValue(value, "A-17"))
			.withMessageContaining(remedy);
		assertThatIllegalStateException()
			.isThrownBy(() -> Calibration.of(examples, (reply) -> guardrail.checkReply(reply, "B-2")))
			.withMessageContaining(remedy);
		assertThatIllegalArgumentException()
			.isThrownBy(() -> JsonExtractorOutputGuardrail.builder(Unreadable.class).examples(examples).build())
			.withMessageContaining(remedy);
	}

	private static <T> T valueOf(Class<T> type, String json) {
		return JsonExtractorOutputGuardrail.builder(type).build().checkReply(json, "").value();
	}

	record WriteOnly(int n, @JsonProperty(access = JsonProperty.Access.WRITE_ONLY) @Verbatim String card) {
	}

	@JsonIgnoreProperties(value = "card", allowSetters = true)
	record OnlySet(int n, String card) {
	}

	record Masked(int n, @JsonSerialize(using = Stars.class) @Verbatim String card) {
	}

	record MaskedList(@JsonSerialize(contentUsing = Stars.class) @Verbatim List<String> cards) {
	}

	@JsonFilter("public")
	record Filtered(int n, String card) {
	}

	@JsonInclude(JsonInclude.Include.NON_DEFAULT)
	record Sparse(int n, String card) {
	}

	@JsonIgnoreProperties(ignoreUnknown = true)
	record Derived(int n, String card) {

		public boolean isBlank() {
			return this.card.isBlank();
		}

	}

	record OpenRecord(int n, @JsonAnySetter Map<String, Object> others) {
	}

	static class Open {

		public int n;

		private final Map<String, Object> others = new LinkedHashMap<>();

		@JsonAnySetter
		void put(String key, Object value) {
			this.others.put(key, value);
		}

		@JsonAnyGetter
		Map<String, Object> all() {
			return this.others;
		}

	}

	static class Unreadable {

		public int n;

		private String number;

		public void setCard(String card) {
			this.number = card;
		}

	}

	static class Stars extends JsonSerializer<String> {

		@Override
		public void serialize(String value, JsonGenerator json, SerializerProvider provider) throws IOException {
			json.writeString("***");
		}

	}

}
