package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.scan.Block;
import io.github.jsonguardrail.internal.scan.ReplyScanner;
import io.github.jsonguardrail.internal.scan.Scan;
import io.github.jsonguardrail.internal.scan.Target;
import io.github.jsonguardrail.internal.type.Shape;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Decides which block of a reply is its answer.
 */
final class AnswerFinder {

	private final Target target;

	private final ReadOptions options;

	private final ObjectReader trees;

	private final Unwrapper unwrapper;

	AnswerFinder(Shape shape, @Nullable String envelope, ReadOptions options, ObjectMapper mapper) {
		this.target = new Target(shape, envelope);
		this.options = options;
		this.trees = mapper.reader().with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
		this.unwrapper = new Unwrapper(this.target, options, this.trees);
	}

	/**
	 * Returns whether the reply is one value, with a level to spare for an envelope.
	 */
	boolean isOneValue(String reply) {
		int maxDepth = Math.min(this.options.maxDepth(), Integer.MAX_VALUE - 1) + 1;
		Block block = new ReplyScanner(reply, this.target, maxDepth).whole();
		// Nothing shows whether a number at the very end had more digits to come.
		return block != null && isUsable(block) && !Character.isDigit(reply.charAt(reply.length() - 1));
	}

	/**
	 * Returns where the value starts in an envelope that starts at an index, or -1.
	 */
	int envelopeContent(String reply, int start) {
		return this.target.envelopeContent(reply, start);
	}

	/**
	 * Returns the answer, if there is a block with no fault to read on in. What stands in
	 * the way of accepting it is added to the problems.
	 * @param maybeWhole false where the reply is known to be more than one value
	 */
	@Nullable Block find(String reply, boolean maybeWhole, IntUnaryOperator shortcut, Problems problems) {
		ReplyScanner scanner = new ReplyScanner(reply, this.target, this.options.maxDepth());
		Block answer = maybeWhole ? scanner.whole() : null;
		if (answer == null) {
			Scan scan = scanner.scan(shortcut);
			if (scan.problem() != null) {
				problems.add(scan.problem());
				return null;
			}
			answer = scan.candidates().get(scan.candidates().size() - 1);
			if (answer.fault() == null && isAmbiguous(reply, scan)) {
				problems.add(JsonPath.ROOT, Problem.Kind.AMBIGUOUS,
						"the reply holds different answers; give one answer only");
			}
		}
		if (answer.slip() != null && !this.options.repair()) {
			problems.add(answer.slip().toProblem(reply));
		}
		if (answer.fault() != null) {
			problems.add(answer.fault().toProblem(reply));
			return null;
		}
		return answer;
	}

	/**
	 * Returns the value that a block with no fault holds.
	 */
	Answer open(String reply, Block block) {
		return this.unwrapper.unwrap(new Answer(block.json(reply), block.slip() != null));
	}

	private boolean isUsable(Block block) {
		return block.fault() == null && (block.slip() == null || this.options.repair());
	}

	private boolean isAmbiguous(String reply, Scan scan) {
		for (Scan.Tie tie : scan.ties()) {
			if (!isSame(reply, tie.one(), tie.other())) {
				return true;
			}
		}
		List<Block> answers = this.options.strict() ? scan.candidates().stream().filter(this::isUsable).toList()
				: List.of();
		for (int i = 1; i < answers.size(); i++) {
			if (!isSame(reply, answers.get(i - 1), answers.get(i))) {
				return true;
			}
		}
		return false;
	}

	private boolean isSame(String reply, Block one, Block other) {
		if (one.fault() != null || other.fault() != null) {
			return false;
		}
		String first = open(reply, one).json();
		String second = open(reply, other).json();
		try {
			return first.equals(second) || this.trees.readTree(first).equals(this.trees.readTree(second));
		}
		catch (IOException | NumberFormatException ex) {
			// A number past Jackson's limits: the two cannot be shown to be the same.
			return false;
		}
	}

}
