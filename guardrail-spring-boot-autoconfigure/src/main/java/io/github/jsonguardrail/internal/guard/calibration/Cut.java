package io.github.jsonguardrail.internal.guard.calibration;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The answers that one threshold leaves unmarked.
 *
 * @param lowest the lowest confidence among them
 * @param nextLower the highest confidence that is marked, or -1 where none is
 * @param all the counts of these answers
 * @param distinct the counts without the texts that are repeated
 */
record Cut(double lowest, double nextLower, Tally all, Tally distinct) {

	/** A threshold has at least this many significant digits. */
	private static final int MIN_DIGITS = 3;

	/**
	 * Returns each way to cut the clear answers, the strictest first. No threshold can
	 * part answers of equal confidence.
	 */
	static List<Cut> allOf(List<Grade> grades) {
		List<Grade> sorted = grades.stream()
			.filter((grade) -> grade.outcome() == Grade.Outcome.CLEAR)
			.sorted(Comparator.comparingDouble(Grade::confidence).reversed())
			.toList();
		List<Cut> cuts = new ArrayList<>();
		Tally all = new Tally(0, 0);
		Tally distinct = all;
		for (int i = 0; i < sorted.size(); i++) {
			Grade grade = sorted.get(i);
			all = all.plus(grade);
			distinct = grade.repeat() ? distinct : distinct.plus(grade);
			double next = (i + 1 < sorted.size()) ? sorted.get(i + 1).confidence() : -1;
			if (next < grade.confidence()) {
				cuts.add(new Cut(grade.confidence(), next, all, distinct));
			}
		}
		return cuts;
	}

	/**
	 * Returns a short decimal that makes this cut, so that the threshold in a report is
	 * the very one that was tested. It is 0 where no answer is marked.
	 */
	BigDecimal threshold() {
		if (this.nextLower < 0) {
			return BigDecimal.ZERO;
		}
		BigDecimal exact = BigDecimal.valueOf(this.lowest);
		for (int digits = MIN_DIGITS;; digits++) {
			BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.FLOOR));
			if (rounded.doubleValue() > this.nextLower) {
				return rounded.stripTrailingZeros();
			}
		}
	}

	/**
	 * Returns the probability of so few errors if the true rate were the given one. A
	 * text may be repeated because the traffic repeats it, or because it was copied. So
	 * the bound must hold both with the repeats and without them.
	 */
	double chanceAt(double rate) {
		return Math.max(Binomial.atMost(this.all.wrong, this.all.answers, rate),
				Binomial.atMost(this.distinct.wrong, this.distinct.answers, rate));
	}

	/** Returns the lowest rate at which {@link #chanceAt} is within a risk. */
	double upperBound(double risk) {
		return Math.max(Binomial.upperBound(this.all.wrong, this.all.answers, risk),
				Binomial.upperBound(this.distinct.wrong, this.distinct.answers, risk));
	}

	/** Returns this cut as it would be with more examples of the same kind. */
	Cut times(double factor) {
		return new Cut(this.lowest, this.nextLower, this.all.times(factor), this.distinct.times(factor));
	}

	/** A number of answers, and how many of them are wrong. */
	record Tally(int answers, int wrong) {

		private Tally times(double factor) {
			return new Tally((int) (this.answers * factor), (int) Math.ceil(this.wrong * factor));
		}

		private Tally plus(Grade grade) {
			return new Tally(this.answers + 1, this.wrong + (grade.right() ? 0 : 1));
		}

	}

}
