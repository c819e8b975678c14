package io.github.jsonguardrail.sample.invoice;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;

import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.problem.Problem;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class InvoiceRulesTests {

	private static final LocalDate ISSUED = LocalDate.of(2025, 5, 9);

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			Total EUR 20.00         | EUR |
			Summe 20,00 €           | EUR |
			20 euros                | EUR |
			Total $20.00            | USD |
			Total US$20.00          | USD |
			Total $20.00            | CAD |
			Razem 20,00 zł          | PLN |
			VAT 4.00, total £24.00  | GBP |
			Total € 20.00           | USD | the text does not name USD
			Total 20.00 in Europe   | EUR | the text does not name EUR
			Total CAD $20.00        | USD | the text has amounts in CAD
			USD 22.00, or 20.00 EUR | USD | the text has amounts in USD and EUR
			""")
	void currencyMustBeTheTexts(String text, Currency currency, String doubt) {
		Invoice invoice = new Invoice("1", "S", ISSUED, null, currency, List.of(line(BigDecimal.ONE, BigDecimal.ONE)),
				null, null, BigDecimal.ONE);
		assertDoubt(new CurrencyRule(), invoice, text, (doubt != null) ? "$.currency: " + doubt : null);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			textBlock = """
					Subtotal 275.00, VAT 55.00, Total 330.00 | 1   | 275   | 275 | 55 | 330   |
					VAT 55.00, Total 330.00                  | 1   | 275   |     | 55 | 330   |
					Total 330.00, with VAT of 55.00          | 1   | 330   |     | 55 | 330   |
					Total 50.00 on 23.04.2026                | 1.5 | 33.33 |     |    | 50.00 |
					Total -38.00                             | -2  | 19    |     |    | -38   |
					Half of 1,200.00 is 600.00               | 0.5 | 1200  |     |    | 600   |
					Subtotal 275.00, VAT 55.00, Total 330.00 | 1   | 275   | 275 | 55 | 275   | $.total: the subtotal and the tax add up to 330.00
					Subtotal 275.00, VAT 55.00, Total 330.00 | 1   | 275   |     |    | 275   | $.total: the text has a larger amount, 330.00
					Netto 900,00, MwSt 171,00, 1.071,00      | 1   | 900   |     |    | 900   | $.total: the text has a larger amount, 1071.00
					Subtotal 275.00, VAT 55.00, Total 330.00 | 2   | 275   | 275 | 55 | 330   | $.subtotal: the lines add up to 550.00
					Total 412.80                             | 20  | 20    |     |    | 412.8 | $.total: the lines add up to 400.00
					""")
	void amountsMustAddUp(String text, BigDecimal quantity, BigDecimal price, BigDecimal subtotal, BigDecimal tax,
			BigDecimal total, String doubt) {
		assertDoubt(new TotalRule(), new Invoice("1", "S", ISSUED, null, Currency.getInstance("EUR"),
				List.of(line(quantity, price)), subtotal, tax, total), text, doubt);
	}

	@ParameterizedTest
	@CsvSource({ "2025-06-08,", ",", "2025-05-09, $.issued", "2025-04-09, $.issued" })
	void dateOfIssueMustBeBeforeTheDueDate(LocalDate due, String doubt) {
		assertDoubt(new DueDateRule(), new Invoice("1", "S", ISSUED, due, Currency.getInstance("EUR"),
				List.of(line(BigDecimal.ONE, BigDecimal.ONE)), null, null, BigDecimal.ONE), "text", doubt);
	}

	private static Invoice.Line line(BigDecimal quantity, BigDecimal price) {
		return new Invoice.Line("d", quantity, price);
	}

	private static void assertDoubt(OutputRule<Invoice> rule, Invoice invoice, String text, String start) {
		List<String> doubts = JsonExtractorOutputGuardrail.builder(Invoice.class)
			.addModule(new JavaTimeModule())
			.rule(rule)
			.build()
			.checkValue(invoice, text)
			.doubts()
			.stream()
			.filter((doubt) -> doubt.kind() == Problem.Kind.INVALID_VALUE)
			.map(Problem::toString)
			.toList();
		assertThat(doubts).hasSize((start != null) ? 1 : 0).allSatisfy((doubt) -> assertThat(doubt).startsWith(start));
	}

}
