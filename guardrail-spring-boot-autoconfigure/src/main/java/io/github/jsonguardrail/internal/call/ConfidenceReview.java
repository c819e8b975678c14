package io.github.jsonguardrail.internal.call;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.internal.call.provider.TokenProbabilities;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.IgnoredPaths;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.reply.Doubts;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Gives an answer its confidence, and doubts it where that is below
 * {@code review.min-confidence}. A value's confidence is the product of its tokens'
 * probabilities. The answer's is the product over the tokens of all its values, so one
 * that two values share counts once.
 */
public final class ConfidenceReview {

	private static final Problem UNKNOWN = new Problem("$", Problem.Kind.LOW_CONFIDENCE,
			"it is not known how sure the model was, since no token probabilities came for this answer");

	private ConfidenceReview() {
	}

	/**
	 * Returns an answer with its confidence, and with the doubts that follow from it.
	 * @param values the answer's values, or null where their tokens are not known
	 */
	static Accepted of(Accepted answer, @Nullable List<WrittenValue> values, Guard guard) {
		Double required = guard.settings().review().minConfidence();
		if (required == null) {
			return answer;
		}
		if (values == null) {
			return (required > 0) ? answer.withDoubts(List.of(UNKNOWN)) : answer;
		}
		IgnoredPaths ignored = IgnoredPaths.of(guard);
		List<WrittenValue> counted = values.stream().filter((value) -> !ignored.covers(value.path())).toList();
		Map<String, Double> confidence = new LinkedHashMap<>();
		double whole = confidenceOf(counted);
		confidence.put("$", whole);
		for (WrittenValue value : counted) {
			// Long keys are shortened when they are printed, so two may look alike.
			confidence.merge(Excerpts.oneLine(value.path().toString()), Math.exp(logProbabilityOf(value)), Math::min);
		}
		return answer.withConfidence(Collections.unmodifiableMap(confidence))
			.withDoubts((whole < required) ? doubtsOf(counted, whole, required) : List.of());
	}

	private static double confidenceOf(List<WrittenValue> values) {
		IdentityHashMap<TokenProbabilities, BitSet> used = new IdentityHashMap<>(2);
		double sum = 0;
		for (WrittenValue value : values) {
			BitSet seen = used.computeIfAbsent(value.tokens(), (reply) -> new BitSet());
			for (int token = value.from(); token < value.to(); token++) {
				sum += seen.get(token) ? 0 : value.tokens().logProbability(token);
				seen.set(token);
			}
		}
		return Math.exp(sum);
	}

	private static double logProbabilityOf(WrittenValue value) {
		double sum = 0;
		for (int token = value.from(); token < value.to(); token++) {
			sum += value.tokens().logProbability(token);
		}
		return sum;
	}

	/**
	 * Doubts the least certain values: as few as leave the others, taken together, at the
	 * required confidence.
	 */
	private static List<Problem> doubtsOf(List<WrittenValue> values, double whole, double required) {
		List<WrittenValue> sorted = new ArrayList<>(values);
		sorted.sort(Comparator.comparingDouble(ConfidenceReview::logProbabilityOf));
		int doubted = sorted.size();
		double others = 0;
		while (doubted > 1 && Math.exp(others + logProbabilityOf(sorted.get(doubted - 1))) >= required) {
			others += logProbabilityOf(sorted.get(--doubted));
		}
		Doubts doubts = new Doubts();
		for (int i = 0; i < doubted && !doubts.isFull(); i++) {
			WrittenValue value = sorted.get(i);
			doubts.add(new Problem(Excerpts.oneLine(value.path().toString()), Problem.Kind.LOW_CONFIDENCE,
					"the model was %s sure of this value, and %s sure of the whole answer, where %s is required"
						.formatted(percent(Math.exp(logProbabilityOf(value)), RoundingMode.HALF_UP),
								percent(whole, RoundingMode.DOWN), percent(required, RoundingMode.UP))));
		}
		return doubts.toList();
	}

	private static String percent(double probability, RoundingMode rounding) {
		return BigDecimal.valueOf(probability)
			.movePointRight(2)
			.setScale(1, rounding)
			.stripTrailingZeros()
			.toPlainString() + "%";
	}

}
