package io.github.jsonguardrail.internal.shape;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.support.Replies;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class ShapeWalkerTests {

	private final List<String> seen = new ArrayList<>();

	private static void walk(Class<?> type, String text, ShapeVisitor visitor) throws IOException {
		BoundType bound = BoundType.of(type, List.of(new JavaTimeModule(), new Jdk8Module()), 128);
		String json = Replies.json(text);
		ShapeWalker.walk(bound.mapper(), bound.answer(), json, bound.mapper().readValue(json, type), visitor);
	}

	@Test
	void shapeNeedsNoJavaType() throws IOException {
		Struct struct = new Struct("Order", null, "");
		struct.add(Property.synthetic("ids", Slot.of(new Shape.Sequence(Slot.of(Scalar.of(JsonType.INTEGER)))), true));
		struct.add(Property.synthetic("note", Slot.of(Scalar.of(JsonType.STRING)), false));
		ShapeWalker.walk(new ObjectMapper(), Slot.of(struct), "{\"ids\": [7], \"x\": {\"y\": 1}}", null,
				new ShapeVisitor() {

					@Override
					public boolean visit(Node node) throws IOException {
						boolean known = node.slot() != Slot.ANYTHING;
						ShapeWalkerTests.this.seen.add(node.path() + " " + (known ? node.number() : node.cut().json()));
						return true;
					}

					@Override
					public void visitAbsent(Node node) {
						ShapeWalkerTests.this.seen.add("no " + node.path());
					}

				});
		assertThat(this.seen).containsExactly("$ null", "$.ids null", "$.ids[0] 7", "$.x {\"y\": 1}", "no $.note");
	}

	@Test
	void quotedNumberOrDateComesAsTheCallerGetsIt() throws IOException {
		walk(Quoted.class,
				"{`text`:`a`,`count`:3.7,`price`:`1.50`,`due`:`03.04.2031`,`sent`:`2031-04-03T23:30:00-05:00`,"
						+ "`filed`:`3/4/2031 23:30 -0500`}",
				(node) -> !node.slot().verbatim() || this.seen.add(node.meaning() + " " + switch (node.meaning()) {
					case NUMBER -> node.number();
					case DATE -> node.day();
					default -> node.text();
				}));
		assertThat(this.seen).containsExactly("TEXT a", "NUMBER 3", "NUMBER 1.50", "DATE 2031-04-03", "DATE 2031-04-03",
				"DATE 2031-04-03");
	}

	@Test
	void boundValueIsKnownWhereItMatchesTheJson() throws IOException {
		walk(Held.class, "{`list`:[`1`],`map`:{`k`:`2`},`set`:[`3`],`array`:[`4`]}",
				(node) -> !node.isScalar() || this.seen.add(String.valueOf(node.value())));
		assertThat(this.seen).containsExactly("1", "2", "null", "4");
	}

	record Quoted(@Verbatim String text, @Verbatim int count, @Verbatim Optional<BigDecimal> price,
			@Verbatim @JsonFormat(pattern = "dd.MM.yyyy") LocalDate due, @Verbatim Instant sent,
			@Verbatim @JsonFormat(pattern = "d/M/yyyy HH:mm Z") Date filed) {
	}

	record Held(List<Integer> list, Map<String, Long> map, Set<Integer> set, int[] array) {
	}

}
