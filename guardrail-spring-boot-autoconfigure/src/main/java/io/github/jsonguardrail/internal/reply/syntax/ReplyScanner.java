package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.syntax.Block.SyntaxProblem;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Finds the answer in a reply by taking it through the four stages: segment, classify,
 * select, and check the trailing text. Thread-safe.
 *
 * @param expected what the answer looks like
 * @param maxDepth the deepest nesting that is allowed
 */
public record ReplyScanner(ExpectedAnswer expected, int maxDepth) {

	/**
	 * Scans a reply.
	 * @param known a candidate that is known to be valid JSON, and so needs no parsing
	 */
	public ScanResult scan(String reply, @Nullable Block known) {
		return scan(reply, known, true);
	}

	private ScanResult scan(String text, @Nullable Block known, boolean mayHaveMoreTurns) {
		Block whole = restAsOneValue(text, JsonText.contentStart(text), known);
		if (whole != null) {
			return ScanResult.ofOneValue(text, whole);
		}
		ScanContext context = new ScanContext(text, this.expected, this.maxDepth);
		LaterStages stages = new LaterStages(context);
		Segmenter.Outcome segmented = new Segmenter(context, known, stages).run();
		if (segmented.turnEnd() >= 0 && mayHaveMoreTurns) {
			// Rules look ahead, so the turn is scanned again without what follows it.
			return scan(text.substring(0, segmented.turnEnd()), known, false);
		}
		Problem problem = (segmented.problem() != null) ? segmented.problem() : stages.problem();
		List<Block> candidates = stages.selector.candidates();
		if (problem == null && candidates.isEmpty()) {
			Block afterReasoning = restAsOneValue(text, segmented.firstVisible(), null);
			candidates = (afterReasoning != null) ? List.of(afterReasoning) : List.of();
		}
		return new ScanResult(text, false, candidates, stages.selector.ties(), segmented.marks(), segmented.visible(),
				problem);
	}

	/**
	 * Returns a text as one block, where it is a single value that needs at most repair.
	 */
	public @Nullable Block asOneValue(String text) {
		return restAsOneValue(text, JsonText.contentStart(text), null);
	}

	private @Nullable Block restAsOneValue(String text, int start, @Nullable Block known) {
		if (known != null && Chars.isWordPart(Chars.at(text, start))) {
			// A word and then a block are more than one value.
			return null;
		}
		Block block = (known != null && known.start() == start) ? known
				: new BlockParser(new ScanContext(text, this.expected, this.maxDepth)).parse(start);
		return (block.unmendable() == null && JsonText.skipSpace(text, block.end()) == text.length()) ? block : null;
	}

	/**
	 * Returns where the answer most likely starts, or -1 where that is not plain to see.
	 * It is the bracket that starts the reply, or else the first object after any leading
	 * reasoning, with the list around it.
	 */
	public static int likelyAnswerStart(String reply) {
		int first = JsonText.skipSpace(reply, 0);
		if (Chars.at(reply, first) == '{'
				|| (Chars.at(reply, first) == '[' && TemplateMarker.at(reply, first) == null)) {
			return first;
		}
		int brace = reply.indexOf('{', skipLeadingReasoning(reply, first));
		if (brace < 0 || Chars.at(reply, JsonText.skipSpace(reply, brace + 1)) != '"') {
			return -1;
		}
		int before = JsonText.skipSpaceBack(reply, brace) - 1;
		return (Chars.at(reply, before) == '[') ? before : brace;
	}

	private static int skipLeadingReasoning(String reply, int first) {
		if (first == reply.length() || TemplateMarker.at(reply, first) == null) {
			return first;
		}
		for (int i = first; i < reply.length(); i++) {
			TemplateMarker marker = TemplateMarker.at(reply, i);
			if (marker != null && marker.role() == TemplateMarker.Role.CLOSES) {
				return marker.end();
			}
		}
		return first;
	}

	/** Takes each segment through the stages that follow segmenting. */
	private static final class LaterStages implements Segmenter.Listener {

		private final ScanContext context;

		private BlockClassifier classifier;

		private AnswerSelector selector;

		/**
		 * The check of the text after the last candidate. A broken candidate is rejected
		 * anyway, and has none.
		 */
		private @Nullable TrailingTextCheck trailingText;

		private boolean hasAnswer;

		LaterStages(ScanContext context) {
			this.context = context;
			this.classifier = new BlockClassifier(context);
			this.selector = new AnswerSelector(context);
		}

		@Override
		public void block(Block block, Placement placement) {
			BlockRole role = this.classifier.classify(block, placement);
			this.selector.add(block, role, placement);
			this.hasAnswer |= role != BlockRole.PROSE
					&& (role != BlockRole.UNRELATED_JSON || placement != Placement.IN_PROSE);
			if (role.isCandidate()) {
				this.trailingText = (block.unmendable() == null) ? new TrailingTextCheck(this.context, block) : null;
			}
		}

		@Override
		public void prose(int from, int to) {
			if (this.trailingText != null) {
				this.trailingText.prose(from, to);
			}
		}

		@Override
		public void fenceOpened(Fence fence, boolean mayClose) {
			if (this.trailingText != null) {
				this.trailingText.fenceOpened(fence, mayClose);
			}
		}

		@Override
		public void fenceClosed() {
			if (this.trailingText != null) {
				this.trailingText.fenceClosed();
			}
		}

		@Override
		public boolean hasAnswer() {
			return this.hasAnswer;
		}

		@Override
		public void restart() {
			this.hasAnswer = false;
			this.classifier = new BlockClassifier(this.context);
			this.selector = new AnswerSelector(this.context);
			this.trailingText = null;
		}

		@Nullable Problem problem() {
			SyntaxProblem trailing = (this.trailingText != null) ? this.trailingText.problem() : null;
			return (trailing != null) ? trailing.toProblem(this.context.text()) : this.selector.problem();
		}

	}

}
