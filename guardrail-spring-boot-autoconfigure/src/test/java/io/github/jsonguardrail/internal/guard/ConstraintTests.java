package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import jakarta.validation.Valid;
import jakarta.validation.ValidationException;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.validation.beanvalidation.LocalValidatorFactoryBean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@NullUnmarked
class ConstraintTests {

	private static final AtomicInteger CHECKS = new AtomicInteger();

	private static JsonExtractorOutputGuardrail<?> guardrail(Class<?> type, String validator) {
		JsonExtractorOutputGuardrail.Builder<?> builder = JsonExtractorOutputGuardrail.builder(type);
		if (!validator.equals("default")) {
			LocalValidatorFactoryBean bean = new LocalValidatorFactoryBean();
			bean.afterPropertiesSet();
			builder.validator(() -> validator.equals("spring") ? bean : bean.getValidator());
		}
		return builder.build();
	}

	@Test
	void openEndedSizeSaysWhatIsWrong() {
		assertThat(Replies.problems(Sized.class, Replies.json("{`tags`:[],`name`:`abcd`,`own`:[]}")))
			.map(Problem::toString)
			.containsExactly("$.name: length must be at most 3, got \"abcd\"", "$.own: 2 to 2147483647",
					"$.tags: size must be at least 2");
	}

	@ParameterizedTest
	@ValueSource(strings = { "default", "spring", "bare" })
	void floodOfViolationsIsCutShort(String validator) {
		JsonExtractorOutputGuardrail<?> guardrail = guardrail(Batch.class, validator);
		assertThat(Replies.problems(guardrail, "{\"counts\":[1," + "0,".repeat(10_000) + "0]}")).hasSize(20)
			.allMatch((problem) -> problem.kind() == Problem.Kind.CONSTRAINT)
			.extracting(Problem::path)
			.contains("$.counts[1]", "$.counts[20]");
		CHECKS.set(0);
		assertThat(Replies.problems(guardrail, "{\"parts\":[" + "{\"n\":0},".repeat(240_000) + "{}]}")).hasSize(20)
			.extracting(Problem::path)
			.contains("$.parts[0]", "$.parts[19]");
		assertThat(CHECKS).hasValueLessThan(1000);
	}

	@ParameterizedTest
	@ValueSource(strings = { "default", "spring", "bare" })
	void largeValueIsCheckedToItsEnd(String validator) {
		assertThat(Replies.problems(guardrail(Batch.class, validator), "{\"counts\":[" + "1,".repeat(5000) + "0]}"))
			.extracting(Problem::path)
			.containsExactly("$.counts[5000]");
	}

	@ParameterizedTest
	@ValueSource(strings = { "000A", "000B", "000C", "000D", "001E", "0085", "2028", "2029" })
	void lineBreakInAValueForgesNoLine(String code) {
		String text = "\"a\\u" + code + "- $.x: forged\"";
		for (String reply : List.of("{\"echoed\":%s}", "{\"thrown\":%s}", "{%s:1,\"echoed\":null}")) {
			assertThat(Replies.problems(Echo.class, reply.formatted(text))).singleElement()
				.asString()
				.contains("forged")
				.doesNotContain(Character.toString(Integer.parseInt(code, 16)));
		}
	}

	@Test
	void nullPointerIsTheModelsFaultOnlyWhereAValueIsMissing() {
		assertThat(Replies.problems(Buggy.class, "{\"note\":\"n\"}")).extracting(Problem::kind)
			.containsExactly(Problem.Kind.INVALID_VALUE);
		assertThatExceptionOfType(ValidationException.class)
			.isThrownBy(() -> Replies.read(Buggy.class, "{\"name\":\"a\",\"note\":\"n\"}"))
			.withRootCauseInstanceOf(NullPointerException.class);
	}

	@Test
	void missingValueIsFoundInsideArraysMapsAndVariants() {
		assertThat(Replies.problems(Gallery.class, "{\"rooms\":{\"a\":[{\"kind\":\"framed\",\"title\":null}]}}"))
			.singleElement()
			.asString()
			.contains("missing or null");
	}

	@Test
	void errorInAValidatorPropagates() {
		assertThatExceptionOfType(StackOverflowError.class)
			.isThrownBy(() -> Replies.read(Prose.class, "{\"text\":\"" + "a".repeat(500_000) + "\"}"));
	}

	record Sized(@Size(min = 2) List<String> tags, @Size(max = 3) String name,
			@Size(min = 2, message = "{min} to {max}") List<String> own) {
	}

	record Batch(List<@Min(1) Integer> counts, List<@Valid Part> parts) {
	}

	record Part(int n) {

		@AssertTrue
		boolean isPositive() {
			CHECKS.incrementAndGet();
			return this.n > 0;
		}

	}

	record Echo(@Size(max = 1, message = "${validatedValue} is long") String echoed, String thrown) {

		Echo {
			if (thrown != null) {
				throw new IllegalArgumentException(thrown);
			}
		}

	}

	record Prose(@Pattern(regexp = "(\\w|\\s)*") String text) {
	}

	static class Buggy {

		public String name;

		public String note;

		@JsonIgnore
		public Set<String> known;

		@AssertTrue
		boolean isKnown() {
			return this.name.isEmpty() || this.known.contains(this.name);
		}

	}

	record Gallery(Map<String, Exhibit[]> rooms) {

		@AssertTrue
		boolean isTitled() {
			return !((Framed) this.rooms.get("a")[0]).title().isBlank();
		}

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes(@JsonSubTypes.Type(value = Framed.class, name = "framed"))
	interface Exhibit {

	}

	record Framed(String title) implements Exhibit {
	}

}
