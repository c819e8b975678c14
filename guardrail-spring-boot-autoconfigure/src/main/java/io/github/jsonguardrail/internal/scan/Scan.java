package io.github.jsonguardrail.internal.scan;

import java.util.List;

import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What a scan of a reply found.
 *
 * @param candidates the candidates in the order given; the last is the answer
 * @param ties the blocks that make the reply ambiguous if they differ
 * @param problem why there is no answer, if there is none
 */
public record Scan(List<Block> candidates, List<Tie> ties, @Nullable Problem problem) {

	static Scan failed(Problem problem) {
		return new Scan(List.of(), List.of(), problem);
	}

	/**
	 * Two blocks of which neither replaces the other.
	 */
	public record Tie(Block one, Block other) {
	}

}
