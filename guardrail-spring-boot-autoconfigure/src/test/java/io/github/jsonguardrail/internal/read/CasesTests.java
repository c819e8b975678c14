package io.github.jsonguardrail.internal.read;

import java.io.IOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;

class CasesTests {

	private static final ObjectMapper PLAIN = new ObjectMapper();

	private static final Map<String, Type> TYPES = Map.of("City", Types.City.class, "Note", Types.Note.class, "Stock",
			Types.Stock.class, "Tags", Types.Tags.class, "Cities", Types.CITIES, "Ticket", Types.Ticket.class, "Order",
			Types.Order.class, "Contact", Types.Contact.class, "Words", Types.WORDS, "Numbers", Types.NUMBERS);

	static List<Case> cases() throws IOException {
		List<Case> cases = new ArrayList<>();
		for (String file : List.of("/cases.jsonl", "/harder-cases.jsonl")) {
			PLAIN.readerFor(Case.class).<Case>readValues(CasesTests.class.getResourceAsStream(file)).readAll(cases);
		}
		return cases;
	}

	@ParameterizedTest(name = "{0}")
	@MethodSource("cases")
	void replyGivesItsResult(Case example) {
		Type type = TYPES.get(example.type());
		Object expected = bind(example.expected(), type);
		assertThat(Replies.read(type, example.reply(), example.options().toArray(String[]::new))).isIn(expected,
				(example.alsoRight() != null) ? bind(example.alsoRight(), type) : expected);
	}

	private static Object bind(JsonNode value, Type type) {
		return value.isNull() ? null : PLAIN.convertValue(value, PLAIN.constructType(type));
	}

	record Case(String id, String type, List<String> options, String reply, JsonNode expected, ObjectNode alsoRight) {

		@Override
		public String toString() {
			return this.id;
		}

	}

}
