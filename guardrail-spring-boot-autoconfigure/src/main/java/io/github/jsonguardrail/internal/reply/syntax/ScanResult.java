package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;

import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What a scan found in a reply.
 *
 * @param text the reply up to the end of the model's turn
 * @param isOneValue whether that text is one JSON value and nothing else
 * @param candidates the tries at the answer in their order, of which the last is the
 * answer
 * @param ties the pairs of blocks that make the reply ambiguous if they differ
 * @param marks the stretches that the model marked as its final answer
 * @param visible the text outside reasoning
 * @param problem why the reply is rejected whatever its blocks hold, if it is
 */
public record ScanResult(String text, boolean isOneValue, List<Block> candidates, List<Tie> ties,
		List<AnswerMark> marks, VisibleText visible, @Nullable Problem problem) {

	static ScanResult ofOneValue(String text, Block value) {
		return new ScanResult(text, true, List.of(value), List.of(), List.of(), new VisibleText(text), null);
	}

	/** Returns the block that was selected, or null where the reply has none. */
	public @Nullable Block answer() {
		return this.candidates.isEmpty() ? null : this.candidates.get(this.candidates.size() - 1);
	}

	/**
	 * Returns whether the model gives one of the candidates as the answer that counts: it
	 * marks it, or introduces it as final or as a correction.
	 * @param index the candidate's index, which is not that of the first
	 */
	public boolean replacesEarlier(int index) {
		Block block = this.candidates.get(index);
		boolean marked = !this.marks.isEmpty() && this.marks.get(this.marks.size() - 1).contains(block);
		return marked || Introductions
			.announceReplacement(this.visible.between(this.candidates.get(index - 1).end(), block.start()));
	}

	/**
	 * Two blocks of which neither replaces the other.
	 */
	public record Tie(Block one, Block other) {
	}

}
