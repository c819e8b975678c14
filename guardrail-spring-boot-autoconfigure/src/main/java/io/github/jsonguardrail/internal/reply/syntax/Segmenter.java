package io.github.jsonguardrail.internal.reply.syntax;

import java.util.List;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.json.Punctuation;
import io.github.jsonguardrail.internal.reply.syntax.Block.SyntaxProblem;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The first stage of a scan. It walks a reply once, and splits it into reasoning, fences,
 * blocks and prose. What lies outside reasoning goes to a {@link Listener} as it is
 * found, so that a reply of a million blocks needs no list of them.
 */
final class Segmenter {

	private final ScanContext context;

	private final String text;

	private final @Nullable Block known;

	private final Listener listener;

	private final BlockParser parser;

	private final BlockOpeners openers;

	private final FragmentCheck fragments;

	private final VisibleText visible;

	private AnswerMarkCollector marks;

	/** This is made at the first marker of a turn, which most replies do not have. */
	private @Nullable TurnEnds turnEnds;

	private int turnEnd = -1;

	private boolean unclearTurnEnd;

	/** The index after the last marker of a turn that came before any answer. */
	private int afterEarlyMarker;

	/**
	 * The family of the marker that opened the current reasoning, or null outside
	 * reasoning.
	 */
	private @Nullable String reasoning;

	private int reasoningStart;

	private boolean inFence;

	private int fenceContent = -1;

	/**
	 * The first character outside white space and reasoning, or -1 while leading
	 * reasoning is open.
	 */
	private int firstVisible;

	/** The start of the prose that the listener has not been given yet. */
	private int proseStart;

	/**
	 * Creates a segmenter.
	 * @param known a candidate that is known to be valid JSON, and so needs no parsing
	 */
	Segmenter(ScanContext context, @Nullable Block known, Listener listener) {
		this.context = context;
		this.text = context.text();
		this.known = known;
		this.listener = listener;
		this.parser = new BlockParser(context);
		this.openers = new BlockOpeners(context);
		this.fragments = new FragmentCheck(this.text, context.lexer(), context.expected());
		this.visible = new VisibleText(this.text);
		this.marks = new AnswerMarkCollector(this.text);
		this.firstVisible = JsonText.contentStart(this.text);
	}

	Outcome run() {
		int i = 0;
		while (i < this.text.length() && this.turnEnd < 0) {
			char c = Chars.toAscii(this.text.charAt(i));
			TemplateMarker marker = TemplateMarker.at(this.text, i);
			if (marker != null) {
				i = takeMarker(marker, i);
			}
			else if (c == '{' || c == '[') {
				Block block = blockAt(i);
				SyntaxProblem unmendable = (block != null) ? block.unmendable() : null;
				if (unmendable != null && unmendable.kind() == Problem.Kind.LIMIT_EXCEEDED) {
					return outcome(unmendable.toProblem(this.text));
				}
				i = (block != null) ? takeBlock(block) : this.openers.resumeAt();
			}
			else if (this.reasoning != null) {
				i = skipPlainText(i + 1);
			}
			else {
				i = (c == '`' && this.text.startsWith(Fence.TICKS, i)) ? takeFence(i) : takeProse(c, i);
			}
		}
		interruptProse(i, i);
		return outcome(problemAtEnd());
	}

	private Outcome outcome(@Nullable Problem problem) {
		return new Outcome(this.visible, this.marks.finish(), this.firstVisible, this.turnEnd, problem);
	}

	private @Nullable Problem problemAtEnd() {
		if (this.unclearTurnEnd) {
			return new Problem("$", Problem.Kind.AMBIGUOUS,
					"it is unclear whether the reply ends at its end-of-turn token; give the answer alone");
		}
		return (this.reasoning != null) ? new Problem("$", Problem.Kind.TRUNCATED,
				"the reply is cut off: its reasoning is never closed, so no JSON in it counts") : null;
	}

	private int takeProse(char c, int index) {
		if (c == '<' || c == '\\') {
			this.marks.visit(index);
		}
		else if (c == 'a' && TurnEnds.isRoleWordAfterProse(this.text, index)
				&& (mayHaveAnswered(index) || turnEnds().followsUserTurn(index))) {
			this.turnEnd = index;
		}
		return (this.turnEnd < 0) ? skipPlainText(index + 1) : index + 1;
	}

	/**
	 * Skips the characters that start no segment, which is most of any prose. They are
	 * those below {@code <}, such as the space, and the ASCII letters other than the "a"
	 * of "assistant".
	 */
	private int skipPlainText(int from) {
		int i = from;
		while (i < this.text.length()) {
			char c = this.text.charAt(i);
			if (c >= '<' && (c < 'b' || c > 'z') && (c < 'A' || c > 'Z')) {
				break;
			}
			i++;
		}
		return i;
	}

	/** Hands on the prose before a stretch that is none, such as a block or a marker. */
	private void interruptProse(int start, int end) {
		if (this.reasoning == null) {
			this.listener.prose(this.proseStart, start);
		}
		this.proseStart = end;
	}

	/**
	 * Returns the block that a bracket opens, or null where it is prose. Blocks are
	 * parsed in reasoning too, since a marker in one of their strings is text.
	 */
	private @Nullable Block blockAt(int bracket) {
		Block quoted = (bracket > this.proseStart) ? this.fragments.quotedAround(bracket) : null;
		if (quoted != null) {
			return this.fragments.check(quoted);
		}
		BlockOpeners.Opening opening = this.openers.judge(bracket);
		if (opening == BlockOpeners.Opening.PROSE) {
			return null;
		}
		if (opening == BlockOpeners.Opening.CANDIDATE && this.known != null && this.known.start() == bracket) {
			return this.fragments.check(this.known);
		}
		return this.fragments.check(this.parser.parse(bracket));
	}

	private int takeBlock(Block block) {
		interruptProse(block.start(), block.end());
		if (this.reasoning == null) {
			this.listener.block(block, placementOf(block));
			if (TurnEnds.isRoleWord(this.text, block.end())) {
				this.turnEnd = block.end();
			}
		}
		return block.end();
	}

	private Placement placementOf(Block block) {
		if (this.marks.isFilledBy(block)) {
			return Placement.ENCLOSED;
		}
		if (block.start() == this.fenceContent) {
			int after = JsonText.skipSpace(this.text, block.end());
			boolean closes = after == this.text.length() || this.text.startsWith(Fence.TICKS, after);
			return closes ? Placement.ENCLOSED : Placement.LEADING;
		}
		return (block.start() == this.firstVisible) ? Placement.LEADING : Placement.IN_PROSE;
	}

	private int takeFence(int start) {
		Fence fence = Fence.at(this.text, start);
		if (this.inFence && TurnEnds.isRoleWord(this.text, fence.end())) {
			this.turnEnd = fence.end();
			return fence.end();
		}
		boolean mayClose = this.inFence;
		// A fence that names a language always opens. Otherwise one stray fence would
		// swap the inside and the outside of all later ones.
		this.inFence = !this.inFence || fence.namesLanguage();
		interruptProse(start, fence.end());
		if (!this.inFence) {
			this.listener.fenceClosed();
			return fence.end();
		}
		this.fenceContent = fence.content();
		this.listener.fenceOpened(fence, mayClose);
		Block scalar = fencedScalar();
		return (scalar != null) ? takeBlock(scalar) : this.fenceContent;
	}

	/**
	 * Returns the string, number or literal that fills the fence, where the type can be
	 * one.
	 */
	private @Nullable Block fencedScalar() {
		char first = Chars.at(this.text, this.fenceContent);
		if (!this.context.expected().canBeScalar() || (first != '"' && !Chars.isWordPart(first))) {
			return null;
		}
		Block scalar = this.parser.parse(this.fenceContent);
		return (scalar.unmendable() == null
				&& this.text.startsWith(Fence.TICKS, JsonText.skipSpace(this.text, scalar.end()))) ? scalar : null;
	}

	private int takeMarker(TemplateMarker marker, int start) {
		interruptProse(start, marker.end());
		boolean wasInReasoning = this.reasoning != null;
		this.reasoning = marker.reasoningAfter(this.reasoning);
		if (wasInReasoning) {
			takeMarkerInReasoning(marker, start);
		}
		else if (this.reasoning != null) {
			this.reasoningStart = start;
			this.firstVisible = (this.firstVisible == start) ? -1 : this.firstVisible;
		}
		else if (marker.role() == TemplateMarker.Role.CLOSES) {
			restartAt(marker.end());
		}
		else {
			takeTurnMarker(marker, start);
			this.visible.hide(start, marker.end());
		}
		return marker.end();
	}

	private void takeMarkerInReasoning(TemplateMarker marker, int start) {
		if (marker.role() == TemplateMarker.Role.STARTS_TURN || marker.role() == TemplateMarker.Role.ENDS_TURN) {
			takeTurnMarker(marker, start);
		}
		else if (this.reasoning == null) {
			this.visible.hide(this.reasoningStart, marker.end());
			this.firstVisible = (this.firstVisible < 0) ? JsonText.skipSpace(this.text, marker.end())
					: this.firstVisible;
		}
	}

	/**
	 * Starts again after a marker such as {@code </think>} that has no opening marker.
	 * The chat template opened that reasoning, so all the text so far was part of it.
	 */
	private void restartAt(int index) {
		this.visible.hideAllBefore(index);
		this.marks = new AnswerMarkCollector(this.text);
		this.unclearTurnEnd = false;
		this.inFence = false;
		this.firstVisible = JsonText.skipSpace(this.text, index);
		this.listener.restart();
	}

	private void takeTurnMarker(TemplateMarker marker, int start) {
		boolean answered = mayHaveAnswered(start);
		if (!answered) {
			this.afterEarlyMarker = JsonText.skipSpace(this.text, marker.end());
		}
		TurnEnds.Effect effect = turnEnds().effectOf(marker, start, answered);
		this.unclearTurnEnd |= effect == TurnEnds.Effect.UNCLEAR && this.reasoning == null;
		if (effect == TurnEnds.Effect.ENDS_REPLY) {
			this.turnEnd = start;
		}
		else if (start == this.firstVisible) {
			this.firstVisible = JsonText.skipSpace(this.text, marker.end());
		}
	}

	/**
	 * Returns whether the text before an index may hold the answer. Words can be one too:
	 * "There is no city", or anything at all where the answer can be a value alone. Words
	 * that end in a colon only lead up to it.
	 */
	private boolean mayHaveAnswered(int index) {
		if (this.listener.hasAnswer()) {
			return true;
		}
		int words = Math.max(this.firstVisible, this.afterEarlyMarker);
		if (this.reasoning != null || words >= index
				|| Punctuation.isColon(Chars.at(this.text, JsonText.skipSpaceBack(this.text, index) - 1))) {
			return false;
		}
		return this.context.expected().canStandAlone() || TurnEnds.declines(this.text, words, index);
	}

	private TurnEnds turnEnds() {
		if (this.turnEnds == null) {
			this.turnEnds = new TurnEnds(this.text);
		}
		return this.turnEnds;
	}

	/** Takes the segments outside reasoning, in their order. */
	interface Listener {

		void prose(int from, int to);

		void block(Block block, Placement placement);

		/**
		 * Takes a fence that opens a code block.
		 * @param mayClose whether it could as well close one, with a word glued to it
		 */
		void fenceOpened(Fence fence, boolean mayClose);

		void fenceClosed();

		/** Returns whether some block so far may be meant as the answer. */
		boolean hasAnswer();

		/** Forgets all segments so far, which have turned out to be reasoning. */
		void restart();

	}

	/**
	 * What is known of a reply as a whole once it has been walked.
	 *
	 * @param visible the text outside reasoning
	 * @param marks the stretches that are marked as the final answer
	 * @param firstVisible the first index outside white space and reasoning
	 * @param turnEnd where the model's turn ends, or -1 where it runs to the reply's end
	 * @param problem why no block of the reply can count, if that is so
	 */
	record Outcome(VisibleText visible, List<AnswerMark> marks, int firstVisible, int turnEnd,
			@Nullable Problem problem) {
	}

}
