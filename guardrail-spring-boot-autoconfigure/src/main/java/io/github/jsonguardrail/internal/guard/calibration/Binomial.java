package io.github.jsonguardrail.internal.guard.calibration;

/**
 * The binomial distribution: how many errors there are in a number of independent trials.
 */
final class Binomial {

	/** From here on, Stirling's series is as exact as a {@code double}. */
	private static final int STIRLING_FROM = 20;

	private static final double NEGLIGIBLE = 1e-17;

	private static final int BISECTIONS = 50;

	private Binomial() {
	}

	/**
	 * Returns the probability of at most so many errors.
	 * @param rate the probability of an error in each trial, above 0 and below 1
	 */
	static double atMost(int errors, int trials, double rate) {
		if (errors >= trials) {
			return 1;
		}
		return (errors <= trials * rate) ? lowerTail(errors, trials, rate)
				: 1 - lowerTail(trials - errors - 1, trials, 1 - rate);
	}

	/** Sums from the largest term down, so that no term that matters underflows. */
	private static double lowerTail(int errors, int trials, double rate) {
		double term = Math.exp(logFactorial(trials) - logFactorial(errors) - logFactorial(trials - errors)
				+ errors * Math.log(rate) + (trials - errors) * Math.log1p(-rate));
		double sum = term;
		for (int count = errors; count > 0 && term > sum * NEGLIGIBLE; count--) {
			term *= count * (1 - rate) / ((trials - count + 1) * rate);
			sum += term;
		}
		return sum;
	}

	/**
	 * Returns the highest rate that so few errors leave plausible, which is the one-sided
	 * bound of Clopper and Pearson.
	 * @param risk the probability that the true rate is higher still
	 */
	static double upperBound(int errors, int trials, double risk) {
		double low = 0;
		double high = 1;
		for (int i = 0; i < BISECTIONS; i++) {
			double middle = (low + high) / 2;
			if (atMost(errors, trials, middle) > risk) {
				low = middle;
			}
			else {
				high = middle;
			}
		}
		return high;
	}

	private static double logFactorial(int number) {
		if (number < STIRLING_FROM) {
			double product = 1;
			for (int factor = 2; factor <= number; factor++) {
				product *= factor;
			}
			return Math.log(product);
		}
		double n = number;
		double square = n * n;
		return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2
				+ (1.0 / 12 - (1.0 / 360 - (1.0 / 1260 - 1 / (1680 * square)) / square) / square) / n;
	}

}
