package io.github.jsonguardrail;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.rag.content.Content;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** Tests a {@link Checked} as JSON, with Jackson 2. The sample tests Jackson 3. */
class StoredCheckedTests {

	private static final String MAIL = "The lamp of order A-17 broke";

	private static final TypeReference<Checked<Claim>> CLAIM = new TypeReference<>() {
	};

	private static final Checked<Claim> FROM_EVERY_SOURCE = Starter
		.guard(Starter
			.builder(Desk.class,
					new ScriptedModel(ScriptedModel.toolCall("stock"),
							Replies.json("{`order`:`A-17`,`items`:[`lamp`,`shade`,`bulb`,`chair`]}")))
			.tools(new Stock())
			.contentRetriever((query) -> List.of(Content.from("Staff only: a bulb is free"))))
		.read(MAIL);

	private final ObjectMapper mapper = new ObjectMapper();

	@Test
	void jsonHasAnArgumentsTextOnceAndOfOtherSourcesThePassageAlone() throws Exception {
		assertThat(this.mapper.writeValueAsString(FROM_EVERY_SOURCE)).isEqualTo(Replies.json("""
				{`value`:{`order`:`A-17`,`total`:null,`items`:[`lamp`,`shade`,`bulb`,`chair`]},`needsReview`:true,\
				`doubts`:[{`path`:`$.items[3]`,`kind`:`CONSTRAINT`,`message`:`\\`chair\\` was not found in the text`}],\
				`confidence`:{},`evidence`:[{`path`:`$.order`,`text`:0,`start`:18,`end`:22},\
				{`path`:`$.items[0]`,`text`:0,`start`:4,`end`:8},\
				{`path`:`$.items[1]`,`source`:`shade`,`start`:0,`end`:5},\
				{`path`:`$.items[2]`,`source`:`bulb`,`start`:0,`end`:4}],\
				`texts`:[`The lamp of order A-17 broke`]}"""));
	}

	@Test
	void javaCodeSeesEachWholeSource() {
		assertThat(FROM_EVERY_SOURCE.evidence()).map(Evidence::source)
			.containsExactly(MAIL, MAIL, "One shade, margin 4.10", "Staff only: a bulb is free");
	}

	@Test
	void evidenceThatIsTakenOutKeepsOtherSourcesToItself() throws Exception {
		List<Evidence> copy = new ArrayList<>(FROM_EVERY_SOURCE.evidence());
		assertThat(List.of(this.mapper.writeValueAsString(copy),
				this.mapper.writeValueAsString(FROM_EVERY_SOURCE.evidence()),
				this.mapper.writeValueAsString(Checked.of("other", List.of(), copy)), copy.toString()))
			.allSatisfy((shown) -> assertThat(shown).contains(MAIL, "shade", "bulb").doesNotContain("margin", "Staff"));
		assertThat(this.mapper.readValue(this.mapper.writeValueAsString(copy), Evidence[].class)).containsExactly(
				new Evidence("$.order", MAIL, 18, 22), new Evidence("$.items[0]", MAIL, 4, 8),
				new Evidence("$.items[1]", "shade", 0, 5), new Evidence("$.items[2]", "bulb", 0, 4));
	}

	static Stream<ObjectMapper> mappers() {
		return Stream.of(new ObjectMapper(),
				JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.UPPER_SNAKE_CASE).build(),
				new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_DEFAULT),
				JsonMapper.builder().enable(MapperFeature.USE_STATIC_TYPING).build());
	}

	@ParameterizedTest
	@MethodSource("mappers")
	void whatIsReadBackIsWrittenTheSameAgain(ObjectMapper configured) throws Exception {
		String json = configured.writerFor(CLAIM).writeValueAsString(FROM_EVERY_SOURCE);
		Checked<Claim> read = configured.readValue(json, CLAIM);
		assertThat(read.value()).isEqualTo(FROM_EVERY_SOURCE.value());
		assertThat(read.doubts()).isEqualTo(FROM_EVERY_SOURCE.doubts());
		assertThat(read.needsReview()).isTrue();
		assertThat(read.evidence()).startsWith(new Evidence("$.order", MAIL, 18, 22))
			.map(Evidence::passage)
			.containsExactly("A-17", "lamp", "shade", "bulb");
		assertThat(configured.writerFor(CLAIM).writeValueAsString(read)).isEqualTo(json);
	}

	@Test
	void whatTheFirstReleaseWroteOpensWhole() throws Exception {
		Checked<Claim> released = this.mapper.readValue(getClass().getResourceAsStream("/released-checked.json"),
				CLAIM);
		assertThat(released).isEqualTo(Checked
			.of(new Claim("A-17", new BigDecimal("12.50"), List.of("lamp", "chair")), List.of(new Problem("$.items[1]",
					Problem.Kind.CONSTRAINT,
					"\"chair\" is not in the input; copy one unbroken passage word for word, and add or leave out nothing")),
					List.of(new Evidence("$.order", MAIL, 18, 22),
							new Evidence("$.total", "Total 12.50, margin 4.10", 6, 11),
							new Evidence("$.items[0]", MAIL, 4, 8))));
		assertThat(this.mapper.readValue(this.mapper.writeValueAsString(released), CLAIM)).isEqualTo(released);
	}

	@Test
	void usersOwnImplementationIsStoredWithItsConfidence() throws Exception {
		Checked<Claim> own = new Own(new Claim("A-17", null, null), List.of(), List.of(), Map.of("$", 0.875));
		Checked<Claim> read = this.mapper.readValue(this.mapper.writeValueAsString(own), CLAIM);
		assertThat(read.confidence()).isEqualTo(Map.of("$", 0.875));
		assertThat(read.needsReview()).isFalse();
	}

	@Test
	void declaredTypeOfTheValueHoldsInsideAnotherObject() throws Exception {
		Review review = new Review(Checked.of(List.of(new Refund(3)), List.of(), List.of()),
				Checked.of(Optional.empty(), List.of(), List.of()));
		this.mapper.registerModule(new Jdk8Module());
		assertThat(this.mapper.readValue(this.mapper.writeValueAsString(review), Review.class)).isEqualTo(review);
	}

	@Test
	void mapperThatStoresClassNamesReadsItBackToo() throws Exception {
		this.mapper.activateDefaultTyping(BasicPolymorphicTypeValidator.builder().allowIfSubType(Object.class).build(),
				ObjectMapper.DefaultTyping.NON_FINAL);
		Object read = this.mapper.readValue(this.mapper.writerFor(Object.class).writeValueAsString(FROM_EVERY_SOURCE),
				Object.class);
		assertThat(read).isInstanceOfSatisfying(Checked.class,
				(checked) -> assertThat(checked.value()).isEqualTo(FROM_EVERY_SOURCE.value()));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			{`doubts`:[]}                                                    | has no "value"
			{`value`:{},`evidence`:[{`path`:`$.order`,`text`:1}],`texts`:[]} | The evidence for $.order has no "source"
			{`value`:{},`evidence`:[{`path`:`$.order`,`source`:`A`,`end`:4}]}| The evidence for $.order lies outside
			{`value`:{},`doubts`:[{`path`:`$.order`}]}                       | A doubt needs
			""")
	void damagedJsonFailsWithTheCause(String json, String cause) {
		assertThatExceptionOfType(JsonMappingException.class)
			.isThrownBy(() -> this.mapper.readValue(Replies.json(json), CLAIM))
			.withMessageContaining(cause);
	}

	@JsonGuardrail
	record Claim(@Verbatim @Nullable String order, @Verbatim @Nullable BigDecimal total,
			@Verbatim @Nullable List<String> items) {
	}

	record Own(Claim value, List<Problem> doubts, List<Evidence> evidence,
			Map<String, Double> confidence) implements Checked<Claim> {
	}

	record Review(Checked<List<Remedy>> remedies, Checked<Optional<String>> note) {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
	@JsonSubTypes(@JsonSubTypes.Type(Refund.class))
	interface Remedy {

	}

	record Refund(int amount) implements Remedy {
	}

	interface Desk {

		Checked<Claim> read(String mail);

	}

	static class Stock {

		@Tool
		String stock() {
			return "One shade, margin 4.10";
		}

	}

}
