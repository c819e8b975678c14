package io.github.jsonguardrail.internal.call;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import io.github.jsonguardrail.internal.call.provider.TokenProbabilities;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.IgnoredPaths;
import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.ValueWriter;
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
final class ConfidenceReview {

	private static final String WHOLE = "$";

	private static final String NO_TOKENS = "it is not known how sure the model was, since no token probabilities came with this answer";

	private static final String CHANGED = "it is not known how sure the model was, since the application changed the answer that it wrote";

	private final Guard guard;

	private final @Nullable Double required;

	ConfidenceReview(Guard guard) {
		this.guard = guard;
		this.required = guard.settings().review().minConfidence();
	}

	/** Returns an answer with its confidence, and the doubts that follow from it. */
	Accepted rate(Accepted answer, WrittenReply written) {
		List<WrittenValue> values = written.values();
		if (this.required == null || values == null) {
			return withoutConfidence(answer, NO_TOKENS);
		}
		if (this.guard.spec().subclass() != null && !isAsWritten(answer, written.reply())) {
			return withoutConfidence(answer, CHANGED);
		}
		IgnoredPaths ignored = IgnoredPaths.of(this.guard);
		List<WrittenValue> counted = values.stream().filter((value) -> !ignored.covers(value.path())).toList();
		Product product = new Product();
		counted.forEach(product::multiplyBy);
		double whole = product.value;
		Map<String, Double> confidence = new LinkedHashMap<>(Map.of(WHOLE, whole));
		// A path may come up again, as a map's entry does for its key and its value.
		counted.forEach((value) -> confidence.merge(pathOf(value), value.confidence(), Math::min));
		return answer.withConfidence(Collections.unmodifiableMap(confidence))
			.withDoubts((whole < this.required) ? doubtsOf(counted, whole, this.required) : List.of());
	}

	/**
	 * Returns what a guardrail of the user's made of an answer. It has that answer's
	 * confidence only if it still has its value.
	 * @param earlier the answer, or null where there was none
	 */
	Accepted carryOver(Accepted rewritten, @Nullable Accepted earlier) {
		if (this.required == null || earlier == null || !isSame(rewritten.value(), earlier.value())) {
			return withoutConfidence(rewritten, CHANGED);
		}
		return rewritten.withConfidence(earlier.confidence()).withDoubts(earlier.doubtsOf(Problem.Kind.LOW_CONFIDENCE));
	}

	/** Doubts an answer whose confidence is not known, unless the threshold is 0. */
	private Accepted withoutConfidence(Accepted answer, String reason) {
		return (this.required != null && this.required > 0)
				? answer.withDoubts(List.of(new Problem(WHOLE, Problem.Kind.LOW_CONFIDENCE, reason))) : answer;
	}

	/** Returns whether a subclass has given the value that the reply stands for. */
	private boolean isAsWritten(Accepted answer, Reply reply) {
		return this.guard.pipeline().read(reply.text(), reply.requested()) instanceof Accepted written
				&& isSame(answer.value(), written.value());
	}

	/** Compares as JSON, since a class may have no {@code equals}, or one by its id. */
	private boolean isSame(Object one, Object other) {
		try {
			ValueWriter writer = this.guard.writer();
			return writer.write(one).equals(writer.write(other));
		}
		catch (IllegalStateException ex) {
			// Jackson cannot write the class, so only the class itself can tell.
			return Objects.deepEquals(one, other);
		}
	}

	/**
	 * Doubts the least certain values, the least first. They are as few as leave the
	 * others, taken together, at the required confidence.
	 */
	private static List<Problem> doubtsOf(List<WrittenValue> values, double whole, double required) {
		List<Rated> sorted = values.stream()
			.map((value) -> new Rated(value, value.confidence()))
			.sorted(Comparator.comparingDouble(Rated::confidence))
			.toList();
		Product others = new Product();
		int doubted = sorted.size();
		while (doubted > 1 && others.multiplyBy(sorted.get(doubted - 1).value()) >= required) {
			doubted--;
		}
		String ofTheWhole = ", and " + percent(whole, RoundingMode.DOWN) + " sure of the whole answer, where "
				+ percent(required, RoundingMode.UP) + " is required";
		Doubts doubts = new Doubts();
		for (int i = 0; i < doubted && !doubts.isFull(); i++) {
			WrittenValue value = sorted.get(i).value();
			doubts.add(new Problem(pathOf(value), Problem.Kind.LOW_CONFIDENCE,
					"the model was " + percent(value.confidence(), RoundingMode.HALF_UP) + " sure "
							+ value.kind().words() + ofTheWhole));
		}
		return doubts.toList();
	}

	private static String pathOf(WrittenValue value) {
		return Excerpts.oneLine(value.path().toString());
	}

	private static String percent(double probability, RoundingMode rounding) {
		return BigDecimal.valueOf(probability)
			.movePointRight(2)
			.setScale(1, rounding)
			.stripTrailingZeros()
			.toPlainString() + "%";
	}

	private record Rated(WrittenValue value, double confidence) {
	}

	/** The product of some values' tokens, which may come from several replies. */
	private static final class Product {

		private final IdentityHashMap<TokenProbabilities, BitSet> used = new IdentityHashMap<>(2);

		private double value = 1;

		/** Takes in a value's tokens that are not in it yet, and returns the product. */
		double multiplyBy(WrittenValue factor) {
			BitSet seen = this.used.computeIfAbsent(factor.tokens(), (reply) -> new BitSet());
			for (int token = factor.from(); token < factor.to(); token++) {
				this.value *= seen.get(token) ? 1 : factor.tokens().probability(token, token + 1);
				seen.set(token);
			}
			return this.value;
		}

	}

}
