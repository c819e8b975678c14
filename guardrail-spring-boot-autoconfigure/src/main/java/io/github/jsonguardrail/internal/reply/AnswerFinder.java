package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.scan.Block;
import io.github.jsonguardrail.internal.scan.ReplyScanner;
import io.github.jsonguardrail.internal.scan.ReplyScanner.Scan;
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

	AnswerFinder(Shape shape, ReadOptions options, ObjectMapper mapper) {
		this.target = new Target(shape);
		this.options = options;
		this.trees = mapper.reader().with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
	}

	boolean isOneValue(String reply) {
		Block block = scanner(reply).whole();
		// Nothing shows whether a number at the very end had more digits to come.
		return block != null && isUsable(block) && !Character.isDigit(reply.charAt(reply.length() - 1));
	}

	/**
	 * Returns the answer, if there is a block with no fault to read on in. What stands in
	 * the way of accepting it is added to the problems.
	 * @param maybeWhole false where the reply is known to be more than one value
	 */
	@Nullable Block find(String reply, boolean maybeWhole, IntUnaryOperator shortcut, Problems problems) {
		ReplyScanner scanner = scanner(reply);
		Block answer = maybeWhole ? scanner.whole() : null;
		if (answer == null) {
			Scan scan = scanner.scan(shortcut);
			if (scan.problem() != null) {
				problems.add(scan.problem());
				return null;
			}
			if (this.options.strict() && differ(reply, scan.attempts())) {
				problems.add(JsonPath.ROOT, Problem.Kind.AMBIGUOUS,
						"the reply holds different answers; give one answer only");
			}
			answer = scan.attempts().get(scan.attempts().size() - 1);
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

	private ReplyScanner scanner(String reply) {
		return new ReplyScanner(reply, this.target, this.options.maxDepth());
	}

	private boolean isUsable(Block block) {
		return block.fault() == null && (block.slip() == null || this.options.repair());
	}

	private boolean differ(String reply, List<Block> attempts) {
		List<Block> answers = attempts.stream().filter(this::isUsable).toList();
		for (int i = 1; i < answers.size(); i++) {
			if (!isSame(answers.get(i - 1).json(reply), answers.get(i).json(reply))) {
				return true;
			}
		}
		return false;
	}

	private boolean isSame(String one, String other) {
		try {
			return one.equals(other) || this.trees.readTree(one).equals(this.trees.readTree(other));
		}
		catch (IOException | NumberFormatException ex) {
			// A number past Jackson's limits: the two cannot be shown to be the same.
			return false;
		}
	}

}
