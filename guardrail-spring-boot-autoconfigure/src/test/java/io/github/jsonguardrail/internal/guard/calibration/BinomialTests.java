package io.github.jsonguardrail.internal.guard.calibration;

import java.math.BigDecimal;
import java.math.MathContext;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

/** Tests the binomial bound against published values, and against its definition. */
class BinomialTests {

	/** The values are those of any table of the cumulative binomial distribution. */
	@ParameterizedTest
	@CsvSource({ "0,10,0.05,0.5987", "5,10,0.5,0.6230", "1,20,0.05,0.7358", "2,20,0.1,0.6769", "3,20,0.25,0.2252",
			"5,20,0.5,0.0207", "15,20,0.9,0.0432", "20,20,0.5,1" })
	void distributionHasThePublishedValues(int errors, int trials, double rate, double expected) {
		assertThat(Binomial.atMost(errors, trials, rate)).isCloseTo(expected, within(0.00005));
	}

	/** Wilks's sample sizes for one-sided tolerance limits with 95% confidence. */
	@Test
	void stepsAreThePublishedSampleSizes() {
		assertThat(ThresholdSearch.steps(1000, 0.05, 0.05)).startsWith(59, 93, 124, 153, 181, 208);
		assertThat(ThresholdSearch.steps(1000, 0.1, 0.05)).startsWith(29, 46, 61, 76, 89, 103);
		assertThat(ThresholdSearch.steps(1000, 0.01, 0.05)).startsWith(299, 473, 628, 773);
	}

	/**
	 * The upper ends of the exact 95% intervals in Newcombe, "Two-sided confidence
	 * intervals for the single proportion", Statistics in Medicine 17 (1998).
	 */
	@ParameterizedTest
	@CsvSource({ "81,263,0.3676", "15,148,0.1617", "0,20,0.1684", "1,29,0.1776" })
	void upperBoundIsThatOfClopperAndPearson(int errors, int trials, double expected) {
		assertThat(Binomial.upperBound(errors, trials, 0.025)).isCloseTo(expected, within(0.00005));
	}

	@ParameterizedTest
	@CsvSource({ "0,59,0.05", "30,900,0.05", "46,900,0.05", "4900,100000,0.05", "5100,100000,0.05", "3,19,0.999" })
	void distributionEqualsItsDefinitionAlsoWhereTermsUnderflow(int errors, int trials, BigDecimal rate) {
		MathContext digits = MathContext.DECIMAL128;
		BigDecimal rest = BigDecimal.ONE.subtract(rate);
		BigDecimal term = rest.pow(trials, digits);
		BigDecimal sum = term;
		for (int count = 1; count <= errors; count++) {
			term = term.multiply(rate.multiply(BigDecimal.valueOf(trials - count + 1L)))
				.divide(rest.multiply(BigDecimal.valueOf(count)), digits);
			sum = sum.add(term, digits);
		}
		assertThat(Binomial.atMost(errors, trials, rate.doubleValue())).isCloseTo(sum.doubleValue(),
				withinPercentage(1e-6));
	}

}
