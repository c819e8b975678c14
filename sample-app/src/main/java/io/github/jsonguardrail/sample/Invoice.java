package io.github.jsonguardrail.sample;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.Verbatim;
import jakarta.validation.Valid;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;

/**
 * An output that is declared in {@code application.yml}. {@link PrintedPricesRule} checks
 * it too.
 */
public record Invoice(@Verbatim @NotBlank String number, @Verbatim @NotBlank String supplier, @NotNull LocalDate issued,
		@Description("ISO 4217 code") @Pattern(regexp = "[A-Z]{3}") String currency, @NotEmpty List<@Valid Line> lines,
		@Description("The sum of the lines, before tax") BigDecimal total) {

	@JsonIgnore
	@AssertTrue(message = "the lines must add up to the total")
	public boolean isBalanced() {
		return this.total
			.compareTo(this.lines.stream().map(Line::amount).reduce(BigDecimal.ZERO, BigDecimal::add)) == 0;
	}

	public record Line(@NotBlank String description, @Positive int quantity,
			@JsonProperty("unit_price") BigDecimal unitPrice) {

		BigDecimal amount() {
			return this.unitPrice.multiply(BigDecimal.valueOf(this.quantity));
		}

	}

}
