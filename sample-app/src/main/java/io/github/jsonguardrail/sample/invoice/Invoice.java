package io.github.jsonguardrail.sample.invoice;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.Verbatim;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;

/**
 * An output that is declared in {@code application.yml}. Each text, number and date must
 * be found in the document, or a person gets the invoice with that value marked.
 * {@link TotalRule} checks it too.
 */
public record Invoice(@Verbatim @NotBlank String number, @Verbatim @NotBlank String supplier,
		@Verbatim LocalDate issued, @Description("ISO 4217 code") @Pattern(regexp = "[A-Z]{3}") String currency,
		@NotEmpty List<Line> lines, @Verbatim @Description("The sum of the lines, before tax") BigDecimal total) {

	public record Line(@Verbatim @NotBlank String description, @Verbatim @Positive int quantity,
			@Verbatim @JsonProperty("unit_price") BigDecimal unitPrice) {

		BigDecimal amount() {
			return this.unitPrice.multiply(BigDecimal.valueOf(this.quantity));
		}

	}

}
