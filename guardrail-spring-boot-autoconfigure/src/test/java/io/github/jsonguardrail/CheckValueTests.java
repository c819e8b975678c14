package io.github.jsonguardrail;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.problem.Problem.Kind;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;
import jakarta.validation.constraints.Positive;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

/** Tests the check of a reviewer's correction. */
@NullUnmarked
class CheckValueTests {

	private static final String TEXT = "Invoice A-17 of 3 April 2026: 2 lamps, total 1.250,00";

	private static final LocalDate DAY = LocalDate.of(2026, 4, 3);

	private static final JsonExtractorOutputGuardrail<Invoice> GUARDRAIL = JsonExtractorOutputGuardrail
		.builder(Invoice.class)
		.addModule(new JavaTimeModule())
		.rule((invoice, context) -> {
			if (invoice.weight() > 100) {
				context.reject("weight", "must be at most 100");
			}
			else if (invoice.weight() > 10) {
				context.doubt("weight", "is heavy for " + context.arguments().get(0));
			}
		})
		.build();

	private static Invoice invoice(String number, int total, double weight, String... items) {
		return new Invoice(number, DAY, BigDecimal.valueOf(total), weight, Arrays.asList(items));
	}

	@Test
	void rightValueIsGivenBackWithTheEvidenceOfTheSameReply() {
		Invoice corrected = invoice("A-17", 1250, 1, "lamps");
		Checked<Invoice> checked = GUARDRAIL.checkValue(corrected, TEXT);
		assertThat(checked.value()).isSameAs(corrected);
		assertThat(checked.evidence()).map(Evidence::passage)
			.containsExactlyInAnyOrder("A-17", "3 April 2026", "1.250,00", "lamps");
		assertThat(checked.needsReview()).isFalse();
		assertThat(checked.evidence()).containsExactlyInAnyOrderElementsOf(
				GUARDRAIL
					.checkReply(
							Replies
								.json("{`no`:`A-17`,`issued`:`2026-04-03`,`total`:1250,`weight`:1,`items`:[`lamps`]}"),
							TEXT)
					.evidence());
	}

	@Test
	void valueThatIsNotInTheTextAndARulesDoubtAreDoubts() {
		assertThat(GUARDRAIL.checkValue(invoice("A-71", 1250, 11), TEXT).doubts()).containsExactly(
				new Problem("$.no", Kind.CONSTRAINT, "\"A-71\" was not found in the text"),
				new Problem("$.weight", Kind.INVALID_VALUE, "is heavy for " + TEXT));
	}

	@Test
	void formConstraintsAndRulesReject() {
		assertThat(List.of(invoice(null, 1250, 1), invoice("A-17", 1250, 1, "lamps", null),
				invoice("A-17", 1250, Double.NaN), invoice("A-17", -1, 1), invoice("A-17", 1250, 101)))
			.map((wrong) -> Calls.problems(() -> GUARDRAIL.checkValue(wrong, TEXT)).get(0))
			.map(Problem::path, Problem::kind)
			.containsExactly(tuple("$.no", Kind.NULL_VALUE), tuple("$.items[1]", Kind.NULL_VALUE),
					tuple("$.weight", Kind.WRONG_TYPE), tuple("$.total", Kind.CONSTRAINT),
					tuple("$.weight", Kind.INVALID_VALUE));
	}

	@Test
	void numberPastTheLimitsIsRejectedAsInAReply() {
		assertThat(List.of("1e99999999", "1e-99999999", "9".repeat(2000)))
			.map((total) -> new Invoice("A-17", DAY, new BigDecimal(total), 1, List.of()))
			.map((wrong) -> Calls.problems(() -> GUARDRAIL.checkValue(wrong, TEXT)).get(0))
			.map(Problem::path, Problem::kind)
			.containsExactly(tuple("$.total", Kind.LIMIT_EXCEEDED), tuple("$.total", Kind.LIMIT_EXCEEDED),
					tuple("$", Kind.LIMIT_EXCEEDED));
	}

	@Test
	void exceptionHasNoTextOfTheValue() {
		assertThatExceptionOfType(OutputGuardrailException.class)
			.isThrownBy(() -> GUARDRAIL.checkValue(invoice("secret", -1, 1), TEXT))
			.withMessageContaining("The value is no valid Invoice")
			.withMessageContaining("$.total")
			.withMessageNotContaining("secret");
	}

	@Test
	void schemaSeesNeitherDerivedPropertiesNorNullsThatAModelWouldLeaveOut() {
		JsonExtractorOutputGuardrail<Note> guardrail = JsonExtractorOutputGuardrail.builder(Note.class)
			.schema(Replies.json("""
					{`type`:`object`,`additionalProperties`:false,`required`:[`title`],
					`properties`:{`title`:{`type`:`string`,`maxLength`:5},`body`:{`type`:`string`}}}"""))
			.build();
		assertThat(guardrail.checkValue(new Note("Lamp", null), TEXT).needsReview()).isFalse();
		assertThat(Calls.problems(() -> guardrail.checkValue(new Note("Too long", null), TEXT))).map(Problem::path)
			.containsExactly("$.title");
	}

	@Test
	void variantsAndClassesThatAreMadeFromAScalarAreLookedUp() {
		JsonExtractorOutputGuardrail<List<Remedy>> guardrail = JsonExtractorOutputGuardrail
			.<List<Remedy>>builder(new TypeReference<List<Remedy>>() {
			}.getType())
			.build();
		Checked<List<Remedy>> checked = guardrail
			.checkValue(List.of(new Refund(new Order("A-17")), new Refund(new Order("B-2"))), TEXT);
		assertThat(checked.evidence()).map(Evidence::path).containsExactly("$[0].order");
		assertThat(checked.doubts()).map(Problem::path).containsExactly("$[1].order");
	}

	@Test
	void scalarAndEmptyOptionalAreValuesToo() {
		assertThat(JsonExtractorOutputGuardrail.builder(Kind.class).build().checkValue(Kind.SYNTAX, TEXT).value())
			.isEqualTo(Kind.SYNTAX);
		JsonExtractorOutputGuardrail<Optional<Note>> optional = JsonExtractorOutputGuardrail
			.<Optional<Note>>builder(new TypeReference<Optional<Note>>() {
			}.getType())
			.build();
		assertThat(optional.checkValue(Optional.empty(), TEXT).value()).isEmpty();
	}

	@NullMarked
	@JsonInclude(JsonInclude.Include.NON_NULL)
	record Invoice(@JsonProperty("no") @Verbatim String number, @Verbatim LocalDate issued,
			@Verbatim @Positive BigDecimal total, double weight, @Verbatim List<String> items) {
	}

	record Note(String title, String body) {

		public boolean isEmpty() {
			return this.body == null;
		}

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes(@JsonSubTypes.Type(name = "refund", value = Refund.class))
	interface Remedy {

	}

	record Refund(@Verbatim Order order) implements Remedy {
	}

	record Order(String code) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		Order {
		}

	}

}
