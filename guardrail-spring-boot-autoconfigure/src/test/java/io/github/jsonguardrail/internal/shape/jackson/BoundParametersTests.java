package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.internal.shape.Format;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class BoundParametersTests {

	private static BoundParameters describe(String name) {
		Method method = Arrays.stream(Desk.class.getMethods())
			.filter((candidate) -> candidate.getName().equals(name))
			.findFirst()
			.orElseThrow();
		return BoundParameters.of(Desk.class, method,
				(parameter) -> (parameter.getType() != Thread.class) ? parameter.getName() : null,
				List.of(new JavaTimeModule(), new Jdk8Module(), new InferenceModule()), 128);
	}

	@Test
	void parametersAreDescribedAsPropertiesAre() {
		assertThat(Format.of("book", describe("book").bound().answer()).outline()).isEqualTo("""
				{
				  "amount": <number; stated in the input, not computed; greater than 0>,
				  "day": <string; in the pattern dd.MM.yyyy>,
				  "tags": [<string; not blank>, ...],
				  "note": <string; or null>,
				  "seats": <integer; or null>
				}""");
	}

	@Test
	void argumentIsBoundByItsAnnotationsAndItsOwnersTypeArguments() throws IOException {
		BoundParameters book = describe("book");
		assertThat(book.bind("amount", "0.10")).isEqualTo(new BigDecimal("0.10"));
		assertThat(book.bind("day", "\"03.04.2031\"")).isEqualTo(LocalDate.of(2031, 4, 3));
		assertThat(book.bind("seats", "null")).isEqualTo(Optional.empty());
		assertThat(describe("draw").bind("figure", "{\"type\": \"Dot\", \"size\": 2}")).isEqualTo(new Dot(2));
		assertThat(describe("draw").bind("width", "\"abc\"")).isEqualTo(3);
	}

	@Test
	void misplacedVerbatimIsAFault() {
		assertThat(describe("toggle").bound().errors()).singleElement().asString().contains("toggle(on) is @Verbatim");
	}

	interface Counter<A> {

		void book(@Verbatim @Positive A amount, Thread injected, @JsonFormat(pattern = "dd.MM.yyyy") LocalDate day,
				List<@NotBlank String> tags, @Nullable String note, Optional<Integer> seats);

	}

	interface Desk extends Counter<BigDecimal> {

		void draw(Figure figure, @JsonDeserialize(converter = Length.class) int width);

		void toggle(@Verbatim boolean on);

	}

	sealed interface Figure {

	}

	record Dot(int size) implements Figure {
	}

	static class Length extends StdConverter<String, Integer> {

		@Override
		public Integer convert(String text) {
			return text.length();
		}

	}

}
