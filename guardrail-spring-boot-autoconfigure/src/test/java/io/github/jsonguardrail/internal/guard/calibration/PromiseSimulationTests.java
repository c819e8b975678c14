package io.github.jsonguardrail.internal.guard.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Calibrates on many random samples of a traffic whose true error rates are known, and
 * counts how often a threshold breaks its promise.
 */
@Tag("slow")
class PromiseSimulationTests {

	private static final int CALIBRATIONS = 2000;

	/** The promise's 5%, and three standard errors of the simulation. */
	private static final double MOST_BROKEN = 0.05 + 3 * Math.sqrt(0.05 * 0.95 / CALIBRATIONS);

	/** The confidences of the traffic are spread evenly over this many levels. */
	private static final int LEVELS = 20_000;

	/**
	 * The last column is the least share of the traffic that the thresholds must leave
	 * unmarked on average, since a search that finds nothing breaks no promise either.
	 */
	@ParameterizedTest
	@CsvSource(textBlock = """
			RISING,          100, 0.1,  0.45
			RISING,          300, 0.1,  0.7
			RISING,          900, 0.05, 0.73
			CLIFF,           100, 0.05, 0.56
			CLIFF,           300, 0.05, 0.67
			JUST_ABOVE,       59, 0.05, 0
			JUST_ABOVE,      300, 0.05, 0
			JUST_ABOVE,      900, 0.1,  0
			CREEPING,        300, 0.1,  0
			CREEPING,        500, 0.05, 0
			OVERCONFIDENT,   300, 0.1,  0.17
			OVERCONFIDENT,   900, 0.05, 0.3
			WAVY,            300, 0.1,  0
			WAVY,            500, 0.1,  0
			TIED,            100, 0.1,  0.33
			TIED,            300, 0.1,  0.56
			""")
	void promiseIsBrokenInAtMostOneOfTwentyCalibrations(Curve curve, int examples, double rate, double leastUnmarked) {
		Traffic traffic = new Traffic(curve, rate);
		SplittableRandom random = new SplittableRandom(examples);
		int broken = 0;
		double unmarked = 0;
		for (int i = 0; i < CALIBRATIONS; i++) {
			OptionalDouble threshold = ThresholdSearch.of(traffic.sample(examples, random)).threshold(rate);
			if (threshold.isPresent()) {
				int levels = traffic.levelsFrom(threshold.getAsDouble());
				broken += (traffic.errorRateOf(levels) > rate) ? 1 : 0;
				unmarked += (double) levels / LEVELS;
			}
		}
		assertThat((double) broken / CALIBRATIONS).isLessThanOrEqualTo(MOST_BROKEN);
		assertThat(unmarked / CALIBRATIONS).isGreaterThanOrEqualTo(leastUnmarked);
	}

	/**
	 * How often answers are wrong, as a multiple of the promised rate. The argument runs
	 * from 0 for the surest answers to 1 for the least sure.
	 */
	enum Curve {

		/** The usual case: the less sure, the more often wrong. */
		RISING((place) -> 0.1 + 9 * Math.pow(place, 4)),

		CLIFF((place) -> (place < 0.7) ? 0 : 10),

		/** The hardest case: every threshold breaks the promise, but only just. */
		JUST_ABOVE((place) -> 1.001),

		/** Each threshold is close to the promised rate, on one side or the other. */
		CREEPING((place) -> 0.8 + place),

		/** The surest answers are the worst. */
		OVERCONFIDENT((place) -> (place < 0.3) ? 1.01 : (place < 0.7) ? 0.1 : 4),

		/** The rate of the unmarked answers crosses the promised one again and again. */
		WAVY((place) -> 1 + 0.9 * Math.sin(25 * place + 4)),

		/** There are only five confidences. */
		TIED((place) -> (place < 0.6) ? 0.3 : 3.11);

		private final DoubleUnaryOperator multiple;

		Curve(DoubleUnaryOperator multiple) {
			this.multiple = multiple;
		}

		double confidenceAt(int level) {
			int tied = (this == TIED) ? LEVELS / 5 : 1;
			return 1 - (double) (level - level % tied) / LEVELS;
		}

	}

	private static final class Traffic {

		private final Curve curve;

		private final double[] errorRates;

		/** For each number of levels, the sum of their error rates. */
		private final double[] sums = new double[LEVELS + 1];

		Traffic(Curve curve, double rate) {
			this.curve = curve;
			this.errorRates = IntStream.range(0, LEVELS)
				.mapToDouble((level) -> rate * curve.multiple.applyAsDouble((double) level / LEVELS))
				.toArray();
			for (int level = 0; level < LEVELS; level++) {
				this.sums[level + 1] = this.sums[level] + this.errorRates[level];
			}
		}

		List<Grade> sample(int examples, SplittableRandom random) {
			List<Grade> grades = new ArrayList<>(examples);
			for (int i = 0; i < examples; i++) {
				int level = random.nextInt(LEVELS);
				grades.add(new Grade(Grade.Outcome.CLEAR, random.nextDouble() >= this.errorRates[level],
						this.curve.confidenceAt(level), false));
			}
			return grades;
		}

		/** Returns how many levels a threshold leaves unmarked. */
		int levelsFrom(double threshold) {
			int levels = (int) ((1 - threshold) * LEVELS);
			while (levels < LEVELS && this.curve.confidenceAt(levels) >= threshold) {
				levels++;
			}
			return levels;
		}

		double errorRateOf(int levels) {
			return this.sums[levels] / levels;
		}

	}

}
