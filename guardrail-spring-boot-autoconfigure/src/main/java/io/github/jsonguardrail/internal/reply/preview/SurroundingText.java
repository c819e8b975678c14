package io.github.jsonguardrail.internal.reply.preview;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.syntax.TemplateMarker;
import io.github.jsonguardrail.internal.reply.syntax.TemplateMarker.Role;
import org.jspecify.annotations.Nullable;

/**
 * Follows what surrounds a reply's blocks: reasoning, sentences, and the remains of
 * blocks that broke. Text is only looked at once an opening bracket follows it, so it
 * does not matter where chunks cut a marker.
 * <p>
 * The scanner cannot do this job, since its rules look ahead and so need the whole reply.
 * Both know reasoning by {@link TemplateMarker}.
 */
final class SurroundingText {

	/**
	 * Replaces a finished block in the text, so that a marker inside its strings is not
	 * seen.
	 */
	private static final char BLOCK = '\uFFFC';

	/** The text from the last opening bracket on. */
	private final StringBuilder pending = new StringBuilder();

	/** The family of the marker whose reasoning is open. */
	private @Nullable String reasoning;

	/** The brackets that broken blocks left open. */
	private int depth;

	/** Whether those brackets belong to an answer, and not to a sentence. */
	private boolean inBrokenAnswer;

	private boolean inString;

	private boolean afterBlock;

	/** Whether an end-of-turn token has followed a block. All after it is invented. */
	private boolean turnEnded;

	/**
	 * Returns whether the next marker in a text closes reasoning that none opened, which
	 * shows that all before it was reasoning.
	 */
	static boolean endsReasoning(String text, int from) {
		for (int i = from; i < text.length(); i++) {
			TemplateMarker marker = TemplateMarker.at(text, i);
			if (marker != null && marker.role() != Role.ENDS_MESSAGE) {
				return marker.role() == Role.CLOSES;
			}
		}
		return false;
	}

	/**
	 * Takes any character of the reply. Those of a block count as prose if it breaks.
	 */
	void append(char c) {
		this.pending.append(c);
	}

	void blockEnded() {
		this.pending.setLength(0);
		this.pending.append(BLOCK);
		this.afterBlock = true;
	}

	void blockBroke(boolean answer) {
		this.inBrokenAnswer = answer;
	}

	/**
	 * Returns whether the last opening bracket stood in reasoning, or in an invented
	 * turn.
	 */
	boolean hidesBlock() {
		return this.reasoning != null || this.turnEnded;
	}

	/**
	 * Catches up with the text before an opening bracket, and says where that stands.
	 */
	Position reachOpener() {
		String text = this.pending.toString();
		this.pending.setLength(0);
		int markerEnd = scan(text);
		int end = JsonText.skipSpaceBack(text, text.length());
		boolean element = text.startsWith(",", end - 1) || text.startsWith("[", end - 1);
		if (text.endsWith("\n") && !element) {
			// A model that gives up on a block starts the next at the margin.
			leaveBrokenBlocks();
		}
		boolean member = text.startsWith("\":", end - 2);
		if ((this.depth > 0) ? this.inBrokenAnswer || element || member : member && followsComma(text, end - 2)) {
			return Position.IN_BROKEN_BLOCK;
		}
		return (end == markerEnd || text.startsWith(":", end - 1) || text.indexOf('\n', end) >= 0) ? Position.SET_APART
				: Position.IN_SENTENCE;
	}

	/**
	 * Returns whether a comma stands before a key, as in <code>}, "b": {</code>. The
	 * object before it was then closed too early.
	 */
	private static boolean followsComma(String text, int closingQuote) {
		int key = text.lastIndexOf('"', closingQuote - 1);
		return text.startsWith(",", JsonText.skipSpaceBack(text, key) - 1);
	}

	/**
	 * Follows the markers and brackets in a text, and returns the end of the last marker,
	 * or zero.
	 */
	private int scan(String text) {
		int markerEnd = 0;
		int i = 0;
		while (i < text.length()) {
			TemplateMarker marker = TemplateMarker.at(text, i);
			if (marker != null) {
				take(marker);
				markerEnd = marker.end();
			}
			i = (marker != null) ? markerEnd : skip(text, i);
		}
		return markerEnd;
	}

	private void take(TemplateMarker marker) {
		leaveBrokenBlocks();
		this.turnEnded |= marker.role() == Role.ENDS_TURN && this.afterBlock && this.reasoning == null;
		this.reasoning = marker.reasoningAfter(this.reasoning);
	}

	private int skip(String text, int index) {
		char c = text.charAt(index);
		if (this.inString) {
			this.inString = c != '"';
			return index + ((c == '\\') ? 2 : 1);
		}
		if (c == '"') {
			this.inString = this.inBrokenAnswer;
		}
		else if (c == '{' || c == '[') {
			this.depth++;
		}
		else if ((c == '}' || c == ']') && this.depth > 1) {
			this.depth--;
		}
		else if (c == '}' || c == ']' || text.startsWith("```", index)) {
			leaveBrokenBlocks();
		}
		return index + 1;
	}

	private void leaveBrokenBlocks() {
		this.depth = 0;
		this.inBrokenAnswer = false;
		this.inString = false;
	}

	enum Position {

		/** First in a line, or after a colon or a marker. */
		SET_APART,

		IN_SENTENCE,

		/**
		 * Inside a block that broke. What opens here is only a part, and must not be
		 * shown as the answer.
		 */
		IN_BROKEN_BLOCK

	}

}
