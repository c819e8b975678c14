package io.github.jsonguardrail.internal.reply.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.Chars;
import io.github.jsonguardrail.internal.json.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * Collects the {@link AnswerMark marks} of one reply. It is shown only the text outside
 * blocks and reasoning, so a mark in a JSON string is text.
 */
final class AnswerMarkCollector {

	/** The LaTeX commands, which end at their matching brace. */
	private static final List<String> BOXES = List.of("\\boxed{", "\\fbox{");

	private static final List<Tags> TAGS = List.of(new Tags("<answer>", "</answer>"),
			new Tags("<final_answer>", "</final_answer>"), new Tags("<|begin_of_box|>", "<|end_of_box|>"));

	/** What follows a tag that a sentence only speaks of. */
	private static final Pattern AFTER_MENTION = Pattern.compile("`(?!`)[ .,]|[\"'][ .,]| (?:tags?|and <)");

	/** What a mark holds where it repeats an instruction, as in "put it in \boxed{}". */
	private static final Pattern NO_CONTENT = Pattern.compile("[\\s.…]*+");

	private final String text;

	private final List<AnswerMark> marks = new ArrayList<>();

	/** The tag that is open, as a mark that runs to the reply's end. */
	private @Nullable AnswerMark open;

	private int lastBoxEnd;

	private int lastContent = -1;

	AnswerMarkCollector(String text) {
		this.text = text;
	}

	/** Notes the mark that opens or closes at an index, if one does. */
	void visit(int index) {
		if (index < this.lastBoxEnd) {
			return;
		}
		for (String box : BOXES) {
			if (this.text.startsWith(box, index)) {
				addBox(index, index + box.length());
			}
		}
		for (Tags tags : TAGS) {
			if (isAt(tags.opener(), index)) {
				openTag(index, index + tags.opener().length());
			}
			else if (this.open != null && isAt(tags.closer(), index)) {
				add(new AnswerMark(this.open.start(), this.open.contentStart(), index, index + tags.closer().length()));
			}
		}
	}

	/** Returns whether a block is all that the latest mark holds. */
	boolean isFilledBy(Block block) {
		if (block.start() != this.lastContent) {
			return false;
		}
		int after = JsonText.skipSpace(this.text, block.end());
		return after + 1 == this.lastBoxEnd || TAGS.stream().anyMatch((tags) -> isAt(tags.closer(), after));
	}

	/** Returns the marks in their order, once the whole reply has been visited. */
	List<AnswerMark> finish() {
		if (this.open != null) {
			add(this.open);
		}
		return this.marks;
	}

	private void addBox(int start, int content) {
		int end = BrokenBlocks.end(this.text, content, '{', 1);
		add(new AnswerMark(start, content, (this.text.charAt(end - 1) == '}') ? end - 1 : end, end));
		this.lastBoxEnd = end;
		this.lastContent = JsonText.skipSpace(this.text, content);
	}

	/**
	 * Opens a tag. It replaces one that is open, so of two nested tags the inner counts.
	 */
	private void openTag(int start, int content) {
		if (!Chars.matchesAt(AFTER_MENTION, this.text, content)) {
			this.open = new AnswerMark(start, content, this.text.length(), this.text.length());
			this.lastContent = JsonText.skipSpace(this.text, content);
		}
	}

	private void add(AnswerMark mark) {
		this.open = null;
		if (!mark.isClosed()
				|| !NO_CONTENT.matcher(this.text).region(mark.contentStart(), mark.contentEnd()).matches()) {
			this.marks.add(mark);
		}
	}

	private boolean isAt(String tag, int index) {
		return this.text.regionMatches(true, index, tag, 0, tag.length());
	}

	private record Tags(String opener, String closer) {
	}

}
