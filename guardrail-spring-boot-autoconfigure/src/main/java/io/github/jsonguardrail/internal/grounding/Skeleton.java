package io.github.jsonguardrail.internal.grounding;

/**
 * The form in which a quotation is compared with the input. It is the folded text without
 * its white space, dashes, quotes and Markdown marks, which are kept apart as
 * {@link Gaps}. Two texts say the same where their characters are equal and each gap
 * satisfies the other.
 * <p>
 * Each number has a {@link #NUMBER_EDGE} at both ends. So a plain search cannot find
 * {@code A-1} in {@code A-17}, and spends no time on such near misses.
 *
 * @param characters the characters that count
 * @param gaps the gap before each character, and the one after the last
 */
record Skeleton(String characters, String gaps) implements Comparable<Skeleton> {

	/** A space is free for this use, since every real one is in a gap. */
	static final char NUMBER_EDGE = ' ';

	static Skeleton of(MappedText quotation) {
		return SkeletonText.of(SourceText.normalise(quotation)).skeleton();
	}

	/** An order keeps a hash map fast where a reply's quotations are made to collide. */
	@Override
	public int compareTo(Skeleton other) {
		int order = this.characters.compareTo(other.characters);
		return (order != 0) ? order : this.gaps.compareTo(other.gaps);
	}

	int length() {
		return this.characters.length();
	}

	int gap(int index) {
		return this.gaps.charAt(index);
	}

	/** Returns whether nothing is left to look for, as of {@code **}. */
	boolean isEmpty() {
		return length() == 0 && Gaps.required(gap(0)) == 0;
	}

	/**
	 * Returns whether the gaps agree with those of a quotation whose characters occur at
	 * an index. At the quotation's two ends, this text may have more than it.
	 */
	boolean hasGapsOf(Skeleton quotation, int start) {
		int length = quotation.length();
		if (((gap(start) | gap(start + length)) & Gaps.INSIDE_NUMBER) != 0) {
			return false;
		}
		for (int i = 0; i <= length; i++) {
			int own = gap(start + i);
			boolean inner = i > 0 && i < length;
			if (!Gaps.satisfies(own, quotation.gap(i)) || (inner && !Gaps.satisfies(quotation.gap(i), own))) {
				return false;
			}
		}
		return true;
	}

}
