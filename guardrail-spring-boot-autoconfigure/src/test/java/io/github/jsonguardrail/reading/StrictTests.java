package io.github.jsonguardrail.reading;

import java.lang.reflect.Type;
import java.util.Map;
import java.util.stream.Stream;

import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.Circle;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Contact;
import io.github.jsonguardrail.support.Types.Figure;
import io.github.jsonguardrail.support.Types.Order;
import io.github.jsonguardrail.support.Types.Stock;
import io.github.jsonguardrail.support.Types.Tags;
import io.github.jsonguardrail.support.Types.Ticket;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

class StrictTests {

	static Stream<Arguments> letThroughByDefault() {
		return Stream.of(arguments(Stock.class, "{}", "MISSING_PROPERTY $.count"),
				arguments(Stock.class, "{`count`:3.7}", "WRONG_TYPE $.count"),
				arguments(Stock.class, "{`count`:`3`}", "WRONG_TYPE $.count"),
				arguments(Stock.class, "{`count`:null}", "NULL_VALUE $.count"),
				arguments(City.class, "{`name`:3}", "WRONG_TYPE $.name"),
				arguments(Tags.class, "{`tags`:[`a`,null]}", "NULL_VALUE $.tags[1]"),
				arguments(Ticket.class, "{`level`:1}", "UNKNOWN_CONSTANT $.level"),
				arguments(Ticket.class, "{`level`:`1`}", "UNKNOWN_CONSTANT $.level"),
				arguments(Order.class, "{`id`:1,`id`:2,`items`:[]}", "DUPLICATE_KEY $.id"),
				arguments(Map.class, "{`a`:{`b`:1,`b`:2}}", "DUPLICATE_KEY $.a.b"),
				arguments(Figure.class, "{`kind`:`circle`}", "MISSING_PROPERTY $.radius"),
				arguments(Circle.class, "{`kind`:`circle`,`radius`:1e999}", "WRONG_TYPE $.radius"),
				arguments(Stock.class, "{`count`:1} or {`count`:2}", "AMBIGUOUS $"));
	}

	@ParameterizedTest
	@MethodSource("letThroughByDefault")
	void strictRefusesWhatJacksonWouldFillInOrCoerce(Type type, String reply, String problem) {
		assertThat(Replies.read(type, Replies.json(reply))).isNotNull();
		assertThat(Replies.problems(type, Replies.json(reply), "strict"))
			.map((found) -> found.kind() + " " + found.path())
			.containsExactly(problem);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`name`:`a`}", "{`name`:`a`,`phone`:null}", "{`name`:`a`} Again: { `name` : `a` }" })
	void nullablePropertyAndOneAnswerSaidTwicePass(String reply) {
		assertThat(Replies.read(Contact.class, Replies.json(reply), "strict")).isEqualTo(new Contact("a", null));
	}

}
