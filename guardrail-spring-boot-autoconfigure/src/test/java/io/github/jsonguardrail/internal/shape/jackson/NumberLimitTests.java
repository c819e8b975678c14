package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.Figure;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class NumberLimitTests {

	@ParameterizedTest
	@ValueSource(strings = { "{`whole`:[1e99999]}", "{`whole`:[`1e99999`]}", "{`decimal`:1e999999999}",
			"{`decimal`:1e-999999999}", "{`decimal`:1E+99999999999999}", "{`decimal`:` 1e1001`}", "{`decimal`:0e1001}",
			"{`keys`:{`1e999999999`:1}}", "{`any`:[1e99999]}", "{`real`:1e99999}", "{`custom`:1e99999999}",
			"{`span`:1e999999999}", "{`time`:`1e999999999`}", "{`figure`:{`radius`:1e99999,`kind`:`circle`}}" })
	void hugeExponentIsRefused(String reply) {
		for (boolean strict : List.of(false, true)) {
			assertThat(Replies.problems(JsonExtractorOutputGuardrail.builder(Numbers.class)
				.addModule(new JavaTimeModule())
				.strict(strict)
				.build(), "So: " + Replies.json(reply))).extracting(Problem::kind)
				.containsOnly(Problem.Kind.LIMIT_EXCEEDED);
		}
	}

	@Test
	void publicConstructorHasTheLimit() {
		JsonExtractorOutputGuardrail<BigInteger[]> guardrail = new JsonExtractorOutputGuardrail<>(BigInteger[].class);
		assertThat(Replies.problems(guardrail, "[" + "1e99999,".repeat(8000) + "1]")).extracting(Problem::kind)
			.containsOnly(Problem.Kind.LIMIT_EXCEEDED);
		assertThat(Replies.problems(guardrail, "[" + "1e999,".repeat(20_000) + "1]")).extracting(Problem::kind)
			.containsOnly(Problem.Kind.LIMIT_EXCEEDED);
	}

	@ParameterizedTest
	@ValueSource(classes = { BigDecimal[].class, BigInteger[].class, Number[].class, Object[].class, JsonNode[].class,
			double[].class, float[].class, int[].class, long[].class })
	void eachKindOfNumberHasTheLimitInShortAndLongReplies(Class<?> type) {
		for (String padding : List.of("", " ".repeat(39_995))) {
			assertThat(Replies.problems(new JsonExtractorOutputGuardrail<>(type), "[" + padding + "1.5E+99999]"))
				.extracting(Problem::kind)
				.containsOnly(Problem.Kind.LIMIT_EXCEEDED);
		}
	}

	@Test
	void limitItselfAndTextAreRead() {
		assertThat((BigDecimal[]) Replies.read(BigDecimal[].class, "[1e1000,\"1e-1000\",2e00003]"))
			.containsExactly(new BigDecimal("1e1000"), new BigDecimal("1e-1000"), new BigDecimal("2e3"));
		assertThat((String[]) Replies.read(String[].class, "[\"1e99999\"]")).containsExactly("1e99999");
	}

	record Numbers(@Nullable List<BigInteger> whole, @Nullable BigDecimal decimal,
			@Nullable Map<BigDecimal, Integer> keys, @Nullable Object any, @Nullable Double real,
			@JsonDeserialize(using = Cents.class) @Nullable Long custom, @Nullable Duration span,
			@Nullable Instant time, @Nullable Figure figure) {
	}

	static class Cents extends JsonDeserializer<Long> {

		@Override
		public Long deserialize(JsonParser parser, DeserializationContext context) throws IOException {
			return parser.getDecimalValue().movePointRight(2).longValue();
		}

	}

}
