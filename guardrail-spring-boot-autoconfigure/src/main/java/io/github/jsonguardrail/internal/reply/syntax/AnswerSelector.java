package io.github.jsonguardrail.internal.reply.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The third stage of a scan. The last candidate is the answer, since an earlier one may
 * be a draft, an example or an echo of the prompt. Where a block does not clearly replace
 * the one before it, the two are noted as a {@link ScanResult.Tie tie}.
 */
final class AnswerSelector {

	private static final Pattern ALTERNATIVE = Pattern.compile("[\\s,`]*+(?:or|[|/])[\\s`]*+",
			Pattern.CASE_INSENSITIVE);

	private final ScanContext context;

	private final List<Block> candidates = new ArrayList<>();

	private final List<ScanResult.Tie> ties = new ArrayList<>();

	/**
	 * How many of the ties are between candidates, and so stay. The rest are with a
	 * {@link BlockRole#POSSIBLE_ANSWER}, and are dropped once a further candidate comes.
	 */
	private int lastingTies;

	/**
	 * The last candidate or possible answer. Each is tied only to the one before it,
	 * which keeps the work linear.
	 */
	private @Nullable Block previous;

	private @Nullable Block lastEnclosed;

	private boolean endsInNegation;

	AnswerSelector(ScanContext context) {
		this.context = context;
	}

	void add(Block block, BlockRole role, Placement placement) {
		if (role.isCandidate()) {
			addCandidate(block, role);
		}
		else if (role == BlockRole.NEGATED) {
			this.endsInNegation = true;
		}
		else if (role != BlockRole.PROSE && placement == Placement.ENCLOSED) {
			this.lastEnclosed = block;
		}
		if (role == BlockRole.POSSIBLE_ANSWER && this.previous != null) {
			this.ties.add(new ScanResult.Tie(this.previous, block));
			this.previous = block;
		}
	}

	private void addCandidate(Block block, BlockRole role) {
		if (!this.candidates.isEmpty()) {
			Block last = this.candidates.get(this.candidates.size() - 1);
			this.ties.subList(this.lastingTies, this.ties.size()).clear();
			if (role == BlockRole.COMPETING_CANDIDATE || !mayIntroduceCorrection(last.end(), block.start())) {
				this.ties.add(new ScanResult.Tie(last, block));
			}
		}
		this.lastingTies = this.ties.size();
		this.candidates.add(block);
		this.previous = block;
		this.endsInNegation = false;
	}

	/**
	 * Returns whether the text between two candidates lets the second replace the first.
	 * It does not in {@code {..} {..}}, in {@code {"value": "LOW"} or {"value": "HIGH"}},
	 * which echoes the outline, or in an invented dialogue.
	 */
	private boolean mayIntroduceCorrection(int from, int to) {
		String text = this.context.text();
		return !Chars.onlyCommasBetween(text, from, to)
				&& !(this.context.expected().canBeScalar() && ALTERNATIVE.matcher(text).region(from, to).matches())
				&& !TurnEnds.hasDialogue(text, from, to);
	}

	/**
	 * Returns the candidates, or where there are none the last block that a fence or a
	 * mark holds.
	 */
	List<Block> candidates() {
		return (this.candidates.isEmpty() && this.lastEnclosed != null) ? List.of(this.lastEnclosed) : this.candidates;
	}

	List<ScanResult.Tie> ties() {
		return this.ties;
	}

	/** Returns why no block can be selected, if that is so. */
	@Nullable Problem problem() {
		return this.endsInNegation ? new Problem("$", Problem.Kind.AMBIGUOUS,
				"the last JSON in the reply says what the answer is not; give the answer alone") : null;
	}

}
