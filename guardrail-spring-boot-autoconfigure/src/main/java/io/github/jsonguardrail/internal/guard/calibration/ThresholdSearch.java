package io.github.jsonguardrail.internal.guard.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;

import org.jspecify.annotations.Nullable;

/**
 * Finds the most lenient threshold that keeps the error rate of unmarked answers within a
 * promised one, by "Learn then Test" (arXiv 2110.01052).
 * <p>
 * Each threshold that is tested could pass by luck, so the tests share one risk of 5%.
 * They run from strict to lenient. A test that passes hands its share on to the next, and
 * one that fails loses it. This is the fallback procedure, which the paper has as a case
 * of sequential graphical testing.
 * <p>
 * The thresholds and their shares are chosen from the confidences alone, before any
 * answer is known to be right. There is one at each <em>step</em>: the fewest answers
 * among which one more error can be allowed, such as 59, 93 and 124 for a rate of 5%.
 * Half the risk starts among the surest quarter of the answers and half in the middle, so
 * that one confident error does not end the search. In simulations of 300 to 900
 * examples, that left a third more answers unmarked than starting with the strictest
 * threshold did.
 */
public final class ThresholdSearch {

	/** The probability that the promise is broken by an unlucky sample. */
	static final double RISK = 0.05;

	/**
	 * With many examples, the first start stays at this step, to find a small share too.
	 */
	private static final int LATEST_FIRST_START = 4;

	private static final double GROWTH = 1.25;

	private static final int MAX_GROWTH = 10;

	private static final int MAX_ADVISED = 50_000;

	private final List<Cut> cuts;

	private ThresholdSearch(List<Cut> cuts) {
		this.cuts = cuts;
	}

	public static ThresholdSearch of(List<Grade> grades) {
		return new ThresholdSearch(Cut.allOf(grades));
	}

	/** Returns the threshold for a rate, or none where no test passes. */
	public OptionalDouble threshold(double rate) {
		Cut cut = find(rate);
		return (cut != null) ? OptionalDouble.of(cut.threshold().doubleValue()) : OptionalDouble.empty();
	}

	@Nullable Cut find(double rate) {
		Cut found = null;
		double risk = 0;
		for (Map.Entry<Integer, Double> test : plan(rate).entrySet()) {
			Cut cut = this.cuts.get(test.getKey());
			risk += test.getValue();
			if (risk > 0 && cut.chanceAt(rate) <= risk) {
				found = cut;
			}
			else {
				risk = 0;
			}
		}
		return found;
	}

	/** Returns the indexes of the cuts to test, each with the risk that starts there. */
	private SortedMap<Integer, Double> plan(double rate) {
		Cut whole = withoutThreshold();
		if (whole == null) {
			return new TreeMap<>();
		}
		int answers = whole.distinct().answers();
		List<Integer> steps = steps(answers, rate, RISK / 2);
		int first = Math.min(lastWithin(steps, answers / 4), LATEST_FIRST_START);
		int second = lastWithin(steps, answers / 2);
		if (first == second) {
			// There are too few answers for two starts, so one has the whole risk.
			steps = steps(answers, rate, RISK);
			first = lastWithin(steps, answers / 2);
			second = first;
		}
		SortedMap<Integer, Double> plan = new TreeMap<>();
		int cut = 0;
		for (int step = first; step < steps.size(); step++) {
			while (cut < this.cuts.size() - 1
					&& (step == steps.size() - 1 || this.cuts.get(cut).distinct().answers() < steps.get(step))) {
				cut++;
			}
			plan.merge(cut, ((step == first) ? RISK / 2 : 0) + ((step == second) ? RISK / 2 : 0), Double::sum);
		}
		return plan;
	}

	/**
	 * Returns the fewest answers that allow no error, one error, and so on. The last step
	 * is all the answers.
	 */
	static List<Integer> steps(int answers, double rate, double risk) {
		List<Integer> steps = new ArrayList<>();
		// At a rate of 5%, one more error takes at least 20 more answers.
		int stride = (int) Math.min(1 / rate, answers);
		int count = 1;
		while (count < answers) {
			boolean isStep = Binomial.atMost(steps.size(), count, rate) <= risk;
			if (isStep) {
				steps.add(count);
			}
			count += isStep ? stride : 1;
		}
		steps.add(answers);
		return steps;
	}

	/** Returns the index of the last step within a number of answers, or else 0. */
	private static int lastWithin(List<Integer> steps, int answers) {
		return Math.max((int) steps.stream().filter((step) -> step <= answers).count() - 1, 0);
	}

	/** Returns all the clear answers, or null where there is none. */
	@Nullable Cut withoutThreshold() {
		return this.cuts.isEmpty() ? null : this.cuts.get(this.cuts.size() - 1);
	}

	/** Returns the fewest unmarked answers that can show a rate, if none is wrong. */
	static int fewestAnswers(double rate) {
		return (int) Math.ceil(Math.log(RISK) / Math.log1p(-rate));
	}

	/**
	 * Estimates by what factor the examples would have to grow for a threshold to be
	 * found, if they stayed as good. It is empty where more examples would hardly help.
	 */
	OptionalDouble growthNeeded(double rate) {
		int answers = this.cuts.isEmpty() ? 0 : this.cuts.get(this.cuts.size() - 1).all().answers();
		for (double factor = GROWTH; factor <= MAX_GROWTH && answers * factor <= MAX_ADVISED; factor *= GROWTH) {
			if (grownBy(factor).find(rate) != null) {
				return OptionalDouble.of(factor);
			}
		}
		return OptionalDouble.empty();
	}

	private ThresholdSearch grownBy(double factor) {
		return new ThresholdSearch(this.cuts.stream().map((cut) -> cut.times(factor)).toList());
	}

}
