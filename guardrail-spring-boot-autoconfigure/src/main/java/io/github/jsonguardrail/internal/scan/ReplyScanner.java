package io.github.jsonguardrail.internal.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

import io.github.jsonguardrail.internal.scan.Block.Flaw;
import io.github.jsonguardrail.internal.scan.Openers.Verdict;
import io.github.jsonguardrail.internal.type.JsonText;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Walks one reply from start to end, and collects its attempts at an output type.
 */
public final class ReplyScanner {

	private static final char BYTE_ORDER_MARK = '\uFEFF';

	private final String text;

	private final Target target;

	private final BlockParser parser;

	private final Openers openers;

	private final Fragments fragments;

	private final List<Block> attempts = new ArrayList<>();

	private @Nullable Block lastFenced;

	private boolean emptyAfterAttempt;

	private @Nullable String openTag;

	private boolean inFence;

	private int fenceContent = -1;

	/** The first character that is neither white space nor reasoning. */
	private int firstVisible;

	public ReplyScanner(String text, Target target, int maxDepth) {
		Lexer lexer = new Lexer(text);
		this.text = text;
		this.target = target;
		this.parser = new BlockParser(text, lexer, target, maxDepth);
		this.openers = new Openers(text, lexer, target, maxDepth);
		this.fragments = new Fragments(text, lexer, target);
		this.firstVisible = JsonText.skipSpace(text, (Lexer.at(text, 0) == BYTE_ORDER_MARK) ? 1 : 0);
	}

	/**
	 * Returns the reply as one block, where it is a single value with at most slips in
	 * it.
	 */
	public @Nullable Block whole() {
		Block block = this.parser.parse(this.firstVisible);
		return (block.fault() == null && JsonText.skipSpace(this.text, block.end()) == this.text.length()) ? block
				: null;
	}

	/**
	 * Scans the reply.
	 * @param shortcut given the start of an attempt, returns its end if that is known
	 * without scanning it, and otherwise -1
	 */
	public Scan scan(IntUnaryOperator shortcut) {
		int i = 0;
		while (i < this.text.length()) {
			char c = this.text.charAt(i);
			if (c == '{' || c == '[') {
				Block block = block(i, shortcut);
				Flaw fault = (block != null) ? block.fault() : null;
				if (fault != null && fault.kind() == Problem.Kind.LIMIT_EXCEEDED) {
					return Scan.failed(fault.kind(), fault.advice());
				}
				i = (block != null) ? take(block) : this.openers.resumeAt();
			}
			else if (c == '<') {
				i = tag(i);
			}
			else if (c == '`' && this.openTag == null && this.text.startsWith(Markup.FENCE, i)) {
				i = fence(i);
			}
			else {
				i++;
			}
		}
		return conclude();
	}

	private @Nullable Block block(int start, IntUnaryOperator shortcut) {
		Verdict verdict = this.openers.judge(start);
		if (verdict == Verdict.PROSE) {
			return null;
		}
		int end = (verdict == Verdict.ATTEMPT && this.openTag == null) ? shortcut.applyAsInt(start) : -1;
		return this.fragments.check((end >= 0) ? new Block(start, end, true, null, null) : this.parser.parse(start));
	}

	private int take(Block block) {
		if (this.openTag != null) {
			return block.end();
		}
		boolean fenced = isFenced(block);
		boolean empty = block.fault() == null && JsonText.skipSpace(this.text, block.start() + 1) == block.end() - 1;
		boolean array = this.text.charAt(block.start()) == '[';
		boolean emptyAnswer = empty && (array ? this.target.isCollection() : this.target.isMap());
		if (block.attempt() || (emptyAnswer && fenced)) {
			this.attempts.add(block);
			this.emptyAfterAttempt = false;
		}
		else {
			this.emptyAfterAttempt |= emptyAnswer || (empty && fenced && !array);
			this.lastFenced = fenced ? block : this.lastFenced;
		}
		return block.end();
	}

	private boolean isFenced(Block block) {
		if (block.start() != this.fenceContent) {
			return false;
		}
		int after = JsonText.skipSpace(this.text, block.end());
		return after == this.text.length() || this.text.startsWith(Markup.FENCE, after);
	}

	private int tag(int start) {
		Markup.Tag tag = Markup.tag(this.text, start);
		if (tag == null) {
			return start + 1;
		}
		if (this.openTag == null && !tag.closing()) {
			this.openTag = tag.name();
			this.firstVisible = (this.firstVisible == start) ? -1 : this.firstVisible;
		}
		else if (this.openTag == null) {
			// The chat template opened the reasoning, so all that came before was part of
			// it.
			this.attempts.clear();
			this.lastFenced = null;
			this.inFence = false;
			this.firstVisible = JsonText.skipSpace(this.text, tag.end());
		}
		else if (tag.closing() && tag.name().equals(this.openTag)) {
			this.openTag = null;
			this.firstVisible = (this.firstVisible < 0) ? JsonText.skipSpace(this.text, tag.end()) : this.firstVisible;
		}
		return tag.end();
	}

	private int fence(int start) {
		int end = start;
		while (Lexer.at(this.text, end) == '`') {
			end++;
		}
		int language = (Lexer.at(this.text, end) == ' ') ? end + 1 : end;
		int afterLanguage = language;
		while (Character.isLetter(Lexer.at(this.text, language))
				&& Character.isLetterOrDigit(Lexer.at(this.text, afterLanguage))) {
			afterLanguage++;
		}
		// Only an opening fence names a language, which puts the count right after a
		// stray fence.
		this.inFence = !this.inFence || (language == end && afterLanguage > language);
		if (!this.inFence) {
			return end;
		}
		this.fenceContent = JsonText.skipSpace(this.text, afterLanguage);
		char first = Lexer.at(this.text, this.fenceContent);
		if (this.target.canBeScalar() && (first == '"' || Lexer.isWordPart(first))) {
			Block scalar = this.parser.parse(this.fenceContent);
			if (scalar.fault() == null
					&& this.text.startsWith(Markup.FENCE, JsonText.skipSpace(this.text, scalar.end()))) {
				return take(scalar);
			}
		}
		return this.fenceContent;
	}

	private Scan conclude() {
		if (this.openTag != null) {
			return Scan.failed(Problem.Kind.TRUNCATED,
					"the reply is cut off: its reasoning is never closed, so no JSON in it counts");
		}
		if (!this.attempts.isEmpty()) {
			return this.emptyAfterAttempt
					? Scan.failed(Problem.Kind.AMBIGUOUS, "an empty value follows the answer; give one answer only")
					: new Scan(this.attempts, null);
		}
		Block answer = (this.lastFenced != null) ? this.lastFenced : whole();
		return (answer != null) ? new Scan(List.of(answer), null)
				: Scan.failed(Problem.Kind.NO_JSON, "the reply holds no JSON in the requested format");
	}

	/**
	 * The result of a scan: attempts in the order given, or why there is none to use.
	 */
	public record Scan(List<Block> attempts, @Nullable Problem problem) {

		static Scan failed(Problem.Kind kind, String message) {
			return new Scan(List.of(), new Problem("$", kind, message));
		}

	}

}
