package io.github.jsonguardrail.internal.reply.syntax;

import java.util.BitSet;

import io.github.jsonguardrail.internal.json.JsonText;

/**
 * A reply without its reasoning and its template's markers. Indexes are those of the
 * whole reply.
 */
public final class VisibleText {

	private final String reply;

	private final BitSet hidden = new BitSet(0);

	/** All before this index is reasoning that the chat template opened. */
	private int start;

	VisibleText(String reply) {
		this.reply = reply;
	}

	void hide(int from, int to) {
		this.hidden.set(from, to);
	}

	void hideAllBefore(int index) {
		this.start = index;
	}

	/** Returns the index of the first visible character that is no white space. */
	public int contentStart() {
		int i = this.start;
		while (i < this.reply.length() && isBlankOrHidden(i)) {
			i++;
		}
		return i;
	}

	/** Returns the index after the last visible character that is no white space. */
	public int contentEnd() {
		int i = this.reply.length();
		while (i > this.start && isBlankOrHidden(i - 1)) {
			i--;
		}
		return i;
	}

	private boolean isBlankOrHidden(int index) {
		return this.hidden.get(index) || JsonText.isSpace(this.reply.charAt(index));
	}

	public String all() {
		return between(0, this.reply.length());
	}

	public String before(int index) {
		return between(0, index);
	}

	public String after(int index) {
		return between(index, this.reply.length());
	}

	/**
	 * A line break stands in for each hidden stretch, so that no two words are joined.
	 */
	String between(int from, int to) {
		StringBuilder visible = new StringBuilder();
		int first = Math.min(Math.max(from, this.start), to);
		BitSet gaps = this.hidden.get(first, to);
		int next = 0;
		for (int gap = gaps.nextSetBit(0); gap >= 0; gap = gaps.nextSetBit(next)) {
			visible.append(this.reply, first + next, first + gap).append('\n');
			next = gaps.nextClearBit(gap);
		}
		return visible.append(this.reply, first + next, to).toString();
	}

}
