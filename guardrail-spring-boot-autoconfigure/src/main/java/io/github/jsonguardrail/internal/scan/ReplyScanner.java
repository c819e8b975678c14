package io.github.jsonguardrail.internal.scan;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.scan.Block.Flaw;
import io.github.jsonguardrail.internal.scan.Openers.Opening;
import io.github.jsonguardrail.internal.scan.ReasoningMarker.Role;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Walks one reply from start to end, and splits it into reasoning, fences, blocks and
 * prose.
 */
public final class ReplyScanner {

	private static final char BYTE_ORDER_MARK = '\uFEFF';

	private final String text;

	private final Lexer lexer;

	private final Target target;

	private final int maxDepth;

	private final BlockParser parser;

	private final Openers openers;

	private final Fragments fragments;

	private Shortlist shortlist;

	/** What follows the last candidate, unless that is broken anyway. */
	private @Nullable TrailingTextCheck sequel;

	/** The family of the marker whose reasoning is open. */
	private @Nullable String reasoning;

	private int reasoningStart;

	/** Where the reasoning ends that the chat template opened. */
	private int visibleStart;

	/** The places that reasoning and its markers take up. */
	private final BitSet hidden = new BitSet(0);

	private boolean inFence;

	private int fenceContent = -1;

	/** The first character that is neither white space nor reasoning. */
	private int firstVisible;

	/** Where the prose starts that the sequel has not yet seen. */
	private int proseStart;

	private AnswerMarkCollector marks;

	private @Nullable TurnEnds turnEnds;

	private int turnEnd = -1;

	private boolean unclearTurnEnd;

	public ReplyScanner(String text, Target target, int maxDepth) {
		this.text = text;
		this.lexer = new Lexer(text);
		this.target = target;
		this.maxDepth = maxDepth;
		this.parser = new BlockParser(text, this.lexer, target, maxDepth);
		this.openers = new Openers(text, this.lexer, target, maxDepth);
		this.fragments = new Fragments(text, this.lexer, target);
		this.shortlist = new Shortlist(text, target);
		this.marks = new AnswerMarkCollector(text);
		this.firstVisible = JsonText.skipSpace(text, (Lexer.at(text, 0) == BYTE_ORDER_MARK) ? 1 : 0);
	}

	/**
	 * Returns the reply as one block, where it is a single value with at most slips in
	 * it.
	 */
	public @Nullable Block whole() {
		// A lexer searches each stretch for inner quotes once, so this pass has its own.
		Block block = new BlockParser(this.text, new Lexer(this.text), this.target, this.maxDepth)
			.parse(this.firstVisible);
		return (block.fault() == null && JsonText.skipSpace(this.text, block.end()) == this.text.length()) ? block
				: null;
	}

	/**
	 * Scans the reply.
	 * @param shortcut given the start of a candidate, returns its end if that is known
	 * without scanning it, and otherwise -1
	 */
	public Scan scan(IntUnaryOperator shortcut) {
		int i = 0;
		while (i < this.text.length() && this.turnEnd < 0) {
			char c = Lexer.plain(this.text.charAt(i));
			ReasoningMarker marker = ReasoningMarker.at(this.text, i);
			if (marker != null) {
				i = take(marker, i);
			}
			else if (c == '{' || c == '[') {
				Block block = block(i, shortcut);
				Flaw fault = (block != null) ? block.fault() : null;
				if (fault != null && fault.kind() == Problem.Kind.LIMIT_EXCEEDED) {
					return Scan.failed(fault.toProblem(this.text));
				}
				i = (block != null) ? take(block) : this.openers.resumeAt();
			}
			else if (c == '`' && this.reasoning == null && this.text.startsWith(Fence.TICKS, i)) {
				i = fence(i);
			}
			else {
				visitProse(c, i);
				i++;
			}
		}
		if (this.unclearTurnEnd) {
			return Scan.failed(new Problem("$", Problem.Kind.AMBIGUOUS,
					"it is unclear whether the reply ends at its end-of-turn token; give the answer alone"));
		}
		endProse(i, i);
		return conclude();
	}

	/** Returns where the scan met the end of the model's turn, or -1. */
	public int turnEnd() {
		return this.turnEnd;
	}

	public List<AnswerMark> marks() {
		return this.marks.finish();
	}

	private void visitProse(char c, int index) {
		if (this.reasoning == null && (c == '<' || c == '\\')) {
			this.marks.visit(index);
		}
		else if (this.reasoning == null && c == 'a' && TurnEnds.isRoleWordAfterProse(this.text, index)) {
			this.turnEnd = index;
		}
	}

	private void visitTurnMarker(ReasoningMarker marker, int start) {
		if (marker.role() == Role.STARTS_TURN && start == this.firstVisible) {
			this.firstVisible = JsonText.skipSpace(this.text, marker.end());
			return;
		}
		if (this.turnEnds == null) {
			this.turnEnds = new TurnEnds(this.text);
		}
		TurnEnds.Effect effect = this.turnEnds.effectOf(marker, start);
		this.unclearTurnEnd |= effect == TurnEnds.Effect.UNCLEAR && this.reasoning == null;
		if (effect == TurnEnds.Effect.ENDS_REPLY) {
			this.turnEnd = start;
		}
	}

	/**
	 * Returns a stretch of the scanned reply, with a line break in place of any
	 * reasoning.
	 */
	public String visible(int from, int to) {
		StringBuilder visible = new StringBuilder();
		int start = Math.max(from, this.visibleStart);
		for (int end = this.hidden.nextSetBit(start); end >= 0 && end < to; end = this.hidden.nextSetBit(start)) {
			visible.append(this.text, start, end).append('\n');
			start = this.hidden.nextClearBit(end);
		}
		return visible.append(this.text, Math.min(start, to), to).toString();
	}

	private @Nullable Block block(int start, IntUnaryOperator shortcut) {
		Block quoted = (start > this.proseStart) ? this.fragments.quotedAround(start) : null;
		if (quoted != null) {
			return this.fragments.check(quoted);
		}
		Opening opening = this.openers.judge(start);
		if (opening == Opening.PROSE) {
			return null;
		}
		int end = (opening == Opening.CANDIDATE && this.reasoning == null) ? shortcut.applyAsInt(start) : -1;
		return this.fragments.check((end >= 0) ? new Block(start, end, true, null, null) : this.parser.parse(start));
	}

	/**
	 * Shows the sequel the prose up to an index, and notes where prose starts again.
	 */
	private void endProse(int end, int resumeAt) {
		if (this.sequel != null && this.reasoning == null) {
			this.sequel.prose(this.proseStart, end);
		}
		this.proseStart = resumeAt;
	}

	private int take(Block block) {
		endProse(block.start(), block.end());
		boolean marked = this.marks.isFilledBy(block);
		boolean leading = marked || block.start() == this.fenceContent || block.start() == this.firstVisible;
		if (this.reasoning == null && TurnEnds.isRoleWord(this.text, block.end())) {
			this.turnEnd = block.end();
		}
		if (this.reasoning == null && this.shortlist.add(block, marked || isFenced(block), leading)) {
			this.sequel = (block.fault() == null) ? new TrailingTextCheck(this.text, this.lexer, this.target, block)
					: null;
		}
		return block.end();
	}

	private boolean isFenced(Block block) {
		if (block.start() != this.fenceContent) {
			return false;
		}
		int after = JsonText.skipSpace(this.text, block.end());
		return after == this.text.length() || this.text.startsWith(Fence.TICKS, after);
	}

	private int take(ReasoningMarker marker, int start) {
		endProse(start, marker.end());
		if (marker.role() == Role.STARTS_TURN || marker.role() == Role.ENDS_TURN
				|| (marker.role() == Role.ENDS_MESSAGE && this.reasoning == null)) {
			visitTurnMarker(marker, start);
		}
		if (this.reasoning == null && marker.role() == Role.OPENS) {
			this.reasoning = marker.family();
			this.reasoningStart = start;
			this.firstVisible = (this.firstVisible == start) ? -1 : this.firstVisible;
		}
		else if (this.reasoning == null && marker.role() == Role.CLOSES) {
			// The chat template opened the reasoning, which takes in all before.
			this.shortlist = new Shortlist(this.text, this.target);
			this.marks = new AnswerMarkCollector(this.text);
			this.unclearTurnEnd = false;
			this.sequel = null;
			this.visibleStart = marker.end();
			this.inFence = false;
			this.firstVisible = JsonText.skipSpace(this.text, marker.end());
		}
		else if (marker.role() != Role.OPENS && marker.family().equals(this.reasoning)) {
			this.reasoning = null;
			this.hidden.set(this.reasoningStart, marker.end());
			this.firstVisible = (this.firstVisible < 0) ? JsonText.skipSpace(this.text, marker.end())
					: this.firstVisible;
		}
		else if (this.reasoning == null) {
			this.hidden.set(start, marker.end());
		}
		return marker.end();
	}

	private int fence(int start) {
		Fence fence = Fence.at(this.text, start);
		if (this.inFence && TurnEnds.isRoleWord(this.text, fence.end())) {
			this.turnEnd = fence.end();
			return fence.end();
		}
		boolean mayClose = this.inFence;
		// Only an opening fence names a language, which corrects for a stray one.
		this.inFence = !this.inFence || fence.namesLanguage();
		endProse(start, fence.end());
		if (!this.inFence) {
			if (this.sequel != null) {
				this.sequel.closeFence();
			}
			return fence.end();
		}
		this.fenceContent = fence.content();
		char first = Lexer.plain(Lexer.at(this.text, this.fenceContent));
		if (this.sequel != null) {
			boolean holdsBlock = (first == '{' || first == '[')
					&& this.openers.judge(this.fenceContent) != Opening.PROSE;
			this.sequel.openFence(fence, mayClose, holdsBlock || this.target.isNone(this.text, this.fenceContent));
		}
		if (this.target.canBeScalar() && (first == '"' || Lexer.isWordPart(first))) {
			Block scalar = this.parser.parse(this.fenceContent);
			if (scalar.fault() == null
					&& this.text.startsWith(Fence.TICKS, JsonText.skipSpace(this.text, scalar.end()))) {
				return take(scalar);
			}
		}
		return this.fenceContent;
	}

	private Scan conclude() {
		if (this.reasoning != null) {
			return Scan.failed(new Problem("$", Problem.Kind.TRUNCATED,
					"the reply is cut off: its reasoning is never closed, so no JSON in it counts"));
		}
		Flaw flaw = (this.sequel != null) ? this.sequel.flaw() : null;
		Scan scan = (flaw != null) ? Scan.failed(flaw.toProblem(this.text)) : this.shortlist.toScan();
		if (scan != null) {
			return scan;
		}
		Block whole = whole();
		return (whole != null) ? new Scan(List.of(whole), List.of(), null) : Scan
			.failed(new Problem("$", Problem.Kind.NO_JSON, "the reply holds no JSON in the requested format"));
	}

}
