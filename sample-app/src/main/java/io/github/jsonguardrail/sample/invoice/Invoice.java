package io.github.jsonguardrail.sample.invoice;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.Verbatim;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import org.jspecify.annotations.Nullable;

/**
 * An output that is declared in {@code application.yml}. Each {@code @Verbatim} value
 * must be found in the document, or a person gets the invoice with that value marked.
 * That does not make it right, so {@link CurrencyRule}, {@link DueDateRule} and
 * {@link TotalRule} check it too.
 */
public record Invoice(@Verbatim @NotBlank String number, @Verbatim @NotBlank String supplier,
		@Verbatim @Description("The date of issue") LocalDate issued,
		@Verbatim @Description("The date by which to pay") @Nullable LocalDate due,
		@Description("ISO 4217 code") Currency currency, @NotEmpty List<Line> lines,
		@Verbatim @Description("The amount before tax, if the invoice states it") @Nullable BigDecimal subtotal,
		@Verbatim @Description("The amount of tax, if the invoice states it") @Nullable BigDecimal tax,
		@Verbatim @Description("The amount to pay, with tax") BigDecimal total) {

	public record Line(@Verbatim @NotBlank String description,
			@Verbatim @Description("Negative for a returned item") BigDecimal quantity,
			@Verbatim @JsonProperty("unit_price") BigDecimal unitPrice) {

		BigDecimal amount() {
			return this.unitPrice.multiply(this.quantity);
		}

	}

}
