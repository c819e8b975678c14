package io.github.jsonguardrail.sample;

import java.math.BigDecimal;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class PrintedPricesRuleTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			24.5    | $24.50.
			24.50   | 24,5 €
			60.00   | 60 each
			60      | EUR60,00
			1250.5  | 1,250.50
			1250.5  | 1.250,50
			1250    | CHF 1'250.-
			1250    | 1 250
			125000  | Rs.1,25,000
			100     | 2 100.00 200.00
			0.035   | 0.0350
			0       | 0.00
			-5      | Discount (5.00)
			""")
	void findsAnAmountHoweverItIsWritten(BigDecimal amount, String text) {
		assertThat(PrintedPricesRule.isPrinted(amount, text)).isTrue();
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			24    | 24.50
			50    | 24.50
			4.5   | 24.50
			2450  | 24.50
			24.5  | 24.55
			250   | 1,250.00
			""")
	void aPartOfANumberIsNotTheAmount(BigDecimal amount, String text) {
		assertThat(PrintedPricesRule.isPrinted(amount, text)).isFalse();
	}

}
