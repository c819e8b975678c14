package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Type;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonPOJOBuilder;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.Contact;
import io.github.jsonguardrail.support.Types.Figure;
import io.github.jsonguardrail.support.Types.Tree;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

class BoundTypeTests {

	private static BoundType bind(Type type) {
		return BoundType.of(type, List.of(new Jdk8Module()), 128);
	}

	private static Format format(Type type) {
		return Format.of("T", bind(type).answer());
	}

	@Test
	void nestedConstraintIsAskedForAndCheckedOnceWhereverValidStands() {
		JsonExtractorOutputGuardrail<?> guardrail = JsonExtractorOutputGuardrail.builder(Uses.class)
			.addModule(new Jdk8Module())
			.build();
		assertThat(bind(Uses.class).shape().properties()).isNotEmpty().allSatisfy((property) -> {
			assertThat(Format.of("T", property.slot()).outline()).contains("at least 1");
			assertThat(Replies.problems(guardrail, "{\"" + property.name() + "\":" + invalid(property.slot()) + "}"))
				.filteredOn((problem) -> problem.kind() == Problem.Kind.CONSTRAINT)
				.singleElement()
				.asString()
				.startsWith("$." + property.name());
		});
	}

	private static String invalid(Slot slot) {
		Slot content = slot.content();
		if (content == null) {
			return "{\"n\":0}";
		}
		return ((slot.shape() instanceof Shape.Mapping) ? "{\"k\":%s}" : "[%s]").formatted(invalid(content));
	}

	@Test
	void elementsOfAnAnswerNeedNoValid() {
		Type type = new TypeReference<Map<String, List<Optional<Part>>>>() {
		}.getType();
		assertThat(format(type).outline()).contains("at least 1");
		assertThat(bind(type).warnings()).isEmpty();
		assertThat(Replies.problems(JsonExtractorOutputGuardrail.builder(type).addModule(new Jdk8Module()).build(),
				"{\"a\":[{\"n\":0}]}"))
			.extracting(Problem::path)
			.containsExactly("$.a[0].n");
	}

	@Test
	void enumConstantsAreDescribed() {
		assertThat(format(Rated.class).outline()).contains("\"lo\": Can wait", "\"HIGH\": Now");
		assertThat(format(Rated.class).schema().toString()).contains("Can wait", "Now");
	}

	@Test
	void builtClassKeepsItsDescriptionsAndConstraints() {
		assertThat(format(Built.class).outline()).contains("\"qty\": <integer; How many; at least 1>", "An order");
		assertThat(Replies.problems(Built.class, "{\"qty\":0}")).extracting(Problem::path).containsExactly("$.qty");
		assertThat(bind(Built.class).warnings()).isEmpty();
	}

	@Test
	void lostFieldsAreNamed() {
		assertThat(bind(Partial.class).warnings()).singleElement()
			.asString()
			.contains("Partial", "reply: city, zip.", "@JsonAutoDetect");
		assertThat(bind(Closed.class).errors()).singleElement().asString().contains("@JsonAutoDetect");
	}

	@ParameterizedTest
	@ValueSource(strings = { "[2030,12,31]", "22279", "\"\"", "\"2030-12-31T10:00:00\"" })
	void dateIsReadOnlyFromIsoText(String date) throws Exception {
		ObjectMapper mapper = BoundType.of(LocalDate.class, List.of(new JavaTimeModule()), 128).mapper();
		assertThat(mapper.readValue("\"2030-12-31\"", LocalDate.class)).isEqualTo(LocalDate.of(2030, 12, 31));
		assertThatException().isThrownBy(() -> mapper.readValue(date, LocalDate.class))
			.withMessageContaining("expected ISO text");
	}

	@Test
	void constraintOnAParameterIsAskedFor() {
		assertThat(format(Setter.class).outline()).contains("at least 1");
	}

	@Test
	void jackson3AnnotationsAreNamed() {
		assertThat(bind(Priced.class).ignored().jackson3())
			.allMatch((warning) -> warning.contains("Jackson 3's @JsonDeserialize"))
			.map((warning) -> warning.substring(warning.indexOf('$') + 1, warning.indexOf(' ')))
			.containsExactlyInAnyOrder("Priced", "Priced.cents", "Unit");
	}

	@Test
	void schemaComplexityIsCountedAsSent() {
		assertThat(format(Tree.class).complexity())
			.extracting("recursive", "requiredCycle", "optionalProperties", "unions")
			.containsExactly(true, true, 0, 0);
		assertThat(format(Chain.class).complexity())
			.extracting("recursive", "requiredCycle", "optionalProperties", "unions")
			.containsExactly(true, false, 2, 2);
		assertThat(format(Loose.class).complexity())
			.extracting("recursive", "requiredCycle", "optionalProperties", "unions")
			.containsExactly(false, false, 3, 2);
	}

	record Part(@Min(1) int n) {
	}

	record Uses(Part bare, @Valid Part valid, List<Part> list, @Valid List<Part> outer, List<@Valid Part> inner,
			Part[] bareArray, @Valid Part[] array, @Valid Part[][] grid, Optional<Part> bareOptional,
			@Valid Optional<Part> optional, Optional<@Valid Part> inOptional, @Valid Map<String, Part> map,
			Map<String, @Valid Part> inMap, @Valid List<List<Part>> tooHigh, List<@Valid List<Part>> between,
			List<List<@Valid Part>> deep, List<@Valid Part[]> arrays, List<Part @Valid []> onArrays,
			@Valid Optional<List<Part>> optionalList, Optional<@Valid List<Part>> inOptionalList) {
	}

	enum Urgency {

		@JsonProperty("lo")
		@Description("Can wait")
		LOW,

		@JsonPropertyDescription("Now")
		HIGH

	}

	record Rated(List<Urgency> urgency) {
	}

	@Description("An order")
	@JsonDeserialize(builder = Built.Maker.class)
	static final class Built {

		@Description("How many")
		@Min(1)
		private final int quantity;

		private Built(int quantity) {
			this.quantity = quantity;
		}

		public int getQuantity() {
			return this.quantity;
		}

		@JsonPOJOBuilder(withPrefix = "")
		static class Maker {

			private int quantity;

			@JsonProperty("qty")
			public Maker quantity(int value) {
				this.quantity = value;
				return this;
			}

			public Built build() {
				return new Built(this.quantity);
			}

		}

	}

	static class Closed {

		String city;

		String zip;

	}

	static class Partial extends Closed {

		private String name;

		@JsonIgnore
		String cache;

		transient int hash;

		public String getName() {
			return this.name;
		}

	}

	static class Setter {

		int n;

		public void setN(@Min(1) int n) {
			this.n = n;
		}

	}

	@tools.jackson.databind.annotation.JsonDeserialize
	enum Unit {

		EURO

	}

	@tools.jackson.databind.annotation.JsonDeserialize
	record Priced(@tools.jackson.databind.annotation.JsonDeserialize long cents, List<Unit> units,
			@tools.jackson.databind.annotation.JsonDeserialize @JsonDeserialize long both) {
	}

	record Chain(@Nullable Chain next) {
	}

	record Loose(Contact one, Contact two, Optional<Urgency> urgency, Figure figure) {
	}

}
