package io.github.jsonguardrail.internal.guard.grounding;

import java.util.Arrays;

import org.jspecify.annotations.Nullable;

/**
 * A text that was rewritten from another, and knows where each of its characters came
 * from. Rewritten texts form a chain, at whose start is the original.
 */
final class MappedText {

	private final String text;

	private final @Nullable MappedText origin;

	/**
	 * The index at which each run begins. A run is a stretch that was rewritten character
	 * for character, so memory grows with the number of other edits only.
	 */
	private final int[] runStarts;

	/** For each run, the index in the origin of its first character. */
	private final int[] runOrigins;

	/** For each run, how many characters of the origin one of its own stands for. */
	private final int[] runWidths;

	private MappedText(String text, @Nullable MappedText origin, int[] runStarts, int[] runOrigins, int[] runWidths) {
		this.text = text;
		this.origin = origin;
		this.runStarts = runStarts;
		this.runOrigins = runOrigins;
		this.runWidths = runWidths;
	}

	static MappedText of(String original) {
		return new MappedText(original, null, new int[] { 0 }, new int[] { 0 }, new int[] { 1 });
	}

	String text() {
		return this.text;
	}

	/** Returns a stretch of this text as the next text of the chain. */
	MappedText slice(int from, int to) {
		return new MappedText(this.text.substring(from, to), this, new int[] { 0 }, new int[] { from },
				new int[] { 1 });
	}

	/** Returns what a stretch of this text was in the original. */
	String original(int from, int to) {
		return (this.origin != null) ? this.origin.original(indexInOrigin(from), endInOrigin(to - 1))
				: this.text.substring(from, to);
	}

	/** Returns the index of a character in the text that this one was rewritten from. */
	int indexInOrigin(int index) {
		int run = runOf(index);
		return this.runOrigins[run] + index - this.runStarts[run];
	}

	/**
	 * Returns the index after a character in the text that this one was rewritten from.
	 */
	int endInOrigin(int index) {
		return indexInOrigin(index) + this.runWidths[runOf(index)];
	}

	/** Returns where a character begins in the original. */
	int originalStart(int index) {
		return (this.origin != null) ? this.origin.originalStart(indexInOrigin(index)) : index;
	}

	/** Returns where a character ends in the original. */
	int originalEnd(int index) {
		return (this.origin != null) ? this.origin.originalEnd(endInOrigin(index) - 1) : index + 1;
	}

	/**
	 * Returns whether a cut before an index would divide one character of the original,
	 * such as a ligature or a surrogate pair.
	 */
	boolean dividesCharacter(int index) {
		return index > 0 && index < this.text.length() && originalStart(index) < originalEnd(index - 1);
	}

	/** Returns the first index whose character begins at or after an original offset. */
	int indexOfOriginal(int offset) {
		int low = 0;
		int high = this.text.length();
		while (low < high) {
			int middle = (low + high) >>> 1;
			if (originalStart(middle) < offset) {
				low = middle + 1;
			}
			else {
				high = middle;
			}
		}
		return low;
	}

	private int runOf(int index) {
		int run = Arrays.binarySearch(this.runStarts, index);
		return (run >= 0) ? run : -run - 2;
	}

	Rewriter rewrite() {
		return new Rewriter(this);
	}

	/**
	 * Builds the next text of the chain, from left to right. A character of the origin
	 * for which nothing is appended is dropped.
	 */
	static final class Rewriter {

		private final MappedText origin;

		private final StringBuilder text;

		private int[] runStarts = new int[8];

		private int[] runOrigins = new int[8];

		private int[] runWidths = new int[8];

		private int runs;

		/** The index in the origin with which the last run could go on, or -1. */
		private int continuation = -1;

		private Rewriter(MappedText origin) {
			this.origin = origin;
			this.text = new StringBuilder(origin.text.length());
		}

		/** Appends a character in place of the origin's from one index up to another. */
		void append(char character, int from, int to) {
			boolean single = to - from == 1;
			if (!single || from != this.continuation) {
				beginRun(from, to - from);
			}
			this.continuation = single ? to : -1;
			this.text.append(character);
		}

		/** Appends characters of which each stands for the whole of a stretch. */
		void append(String characters, int from, int to) {
			for (int i = 0; i < characters.length(); i++) {
				append(characters.charAt(i), from, to);
			}
		}

		private void beginRun(int from, int width) {
			if (this.runs == this.runStarts.length) {
				this.runStarts = Arrays.copyOf(this.runStarts, this.runs * 2);
				this.runOrigins = Arrays.copyOf(this.runOrigins, this.runs * 2);
				this.runWidths = Arrays.copyOf(this.runWidths, this.runs * 2);
			}
			this.runStarts[this.runs] = this.text.length();
			this.runOrigins[this.runs] = from;
			this.runWidths[this.runs] = width;
			this.runs++;
		}

		MappedText finish() {
			return new MappedText(this.text.toString(), this.origin, Arrays.copyOf(this.runStarts, this.runs),
					Arrays.copyOf(this.runOrigins, this.runs), Arrays.copyOf(this.runWidths, this.runs));
		}

	}

}
