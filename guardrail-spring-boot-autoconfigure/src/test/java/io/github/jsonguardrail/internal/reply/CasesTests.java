package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;

class CasesTests {

	private static final ObjectMapper PLAIN = new ObjectMapper().registerModule(new JavaTimeModule());

	private static final Map<String, Type> TYPES = Map.of("City", Types.City.class, "Note", Types.Note.class, "Stock",
			Types.Stock.class, "Tags", Types.Tags.class, "Cities", Types.CITIES, "Ticket", Types.Ticket.class, "Order",
			Types.Order.class, "Contact", Types.Contact.class, "Words", Types.WORDS, "Numbers", Types.NUMBERS);

	private static final Map<String, Type> RETURN_TYPES = Map.of("Mood", Mood.class, "Boolean", Boolean.class,
			"Integer", Integer.class, "BigDecimal", BigDecimal.class, "LocalDate", LocalDate.class, "OptionalCity",
			optional(Types.City.class));

	static List<Case> cases() throws IOException {
		List<Case> cases = new ArrayList<>();
		for (String file : List.of("/cases.jsonl", "/harder-cases.jsonl", "/answer-cases.jsonl")) {
			PLAIN.readerFor(JsonNode.class)
				.<JsonNode>readValues(CasesTests.class.getResourceAsStream(file))
				.forEachRemaining((line) -> cases.add(new Case(line)));
		}
		return cases;
	}

	@ParameterizedTest(name = "{0}")
	@MethodSource("cases")
	void replyGivesItsResult(Case example) {
		Type type = TYPES.getOrDefault(example.type(), RETURN_TYPES.get(example.type()));
		JsonExtractorOutputGuardrail.Builder<Object> builder = JsonExtractorOutputGuardrail.builder(type)
			.strict(example.has("strict"))
			.repair(example.has("repair"));
		if (type == LocalDate.class) {
			builder.addModule(new JavaTimeModule());
		}
		Object value = Replies.read(builder.build(), example.reply());
		assertThat(byValue(value)).isIn(example.rightResults().map((right) -> byValue(bind(right, type))).toList());
	}

	private static Type optional(Class<?> content) {
		return PLAIN.getTypeFactory().constructParametricType(Optional.class, content);
	}

	private static Object bind(JsonNode value, Type type) {
		JavaType resolved = PLAIN.constructType(type);
		if (value.isNull()) {
			return null;
		}
		if (resolved.hasRawClass(Optional.class)) {
			return value.asText().equals("none") ? Optional.empty()
					: Optional.of(bind(value, resolved.containedType(0)));
		}
		return PLAIN.convertValue(value, resolved);
	}

	/** Makes 1200 equal to 1.2E3, which as decimals differ in their scale. */
	private static Object byValue(Object value) {
		return (value instanceof BigDecimal decimal) ? decimal.stripTrailingZeros() : value;
	}

	enum Mood {

		POSITIVE, NEUTRAL, NEGATIVE

	}

	/**
	 * One line of a file. A null in {@code expected} or {@code alsoRight} is a rejection.
	 */
	record Case(JsonNode line) {

		String type() {
			return this.line.get("type").asText();
		}

		boolean has(String option) {
			return this.line.get("options").valueStream().anyMatch((given) -> given.asText().equals(option));
		}

		String reply() {
			return this.line.get("reply").asText();
		}

		Stream<JsonNode> rightResults() {
			return Stream.of("expected", "alsoRight").filter(this.line::has).map(this.line::get);
		}

		@Override
		public String toString() {
			return this.line.get("id").asText();
		}

	}

}
