package io.github.jsonguardrail.internal.scan;

import java.util.BitSet;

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
	private String between(int from, int to) {
		StringBuilder visible = new StringBuilder();
		int next = Math.max(from, this.start);
		for (int end = this.hidden.nextSetBit(next); end >= 0 && end < to; end = this.hidden.nextSetBit(next)) {
			visible.append(this.reply, next, end).append('\n');
			next = this.hidden.nextClearBit(end);
		}
		return visible.append(this.reply, Math.min(next, to), to).toString();
	}

}
