package io.github.jsonguardrail.internal.grounding;

import org.jspecify.annotations.Nullable;

/**
 * A text's {@link Skeleton}, with the way from a match in it back to the original.
 *
 * @param skeleton the skeleton
 * @param characters the skeleton's characters, as they were rewritten from the folded
 * text
 * @param folded the folded text
 */
record SkeletonText(Skeleton skeleton, MappedText characters, MappedText folded) {

	/** How far from a match the dash or quote may be with which a quotation ends. */
	private static final int MAX_REACH = 200;

	static SkeletonText of(MappedText folded) {
		return new SkeletonBuilder(folded).build();
	}

	/**
	 * Returns the original passage for a quotation whose characters occur at an index, or
	 * null where the text says something else there.
	 */
	@Nullable Span passageOf(Skeleton quotation, int start) {
		if (!this.skeleton.hasGapsOf(quotation, start)) {
			return null;
		}
		int length = quotation.length();
		int inner = (start < this.skeleton.length()) ? this.characters.indexInOrigin(start)
				: this.folded.text().length();
		int first = reach(inner, -1, quotation.gap(0));
		if (first < 0) {
			return null;
		}
		int last = reach((length > 0) ? this.characters.endInOrigin(start + length - 1) - 1 : first - 1, 1,
				quotation.gap(length));
		if (last < 0 || this.characters.dividesCharacter(start) || this.characters.dividesCharacter(start + length)) {
			return null;
		}
		return Span.inOriginal(this.folded, first, last + 1);
	}

	/**
	 * Moves outwards from an end of a match, over the dash or quote that the quotation
	 * has there. Returns the index in the folded text, or -1 where that is out of reach.
	 */
	private int reach(int from, int step, int gap) {
		int index = from;
		int missing = Gaps.required(gap);
		while (missing != 0 && Math.abs(index - from) < MAX_REACH) {
			index += step;
			missing &= ~Gaps.kindsOf(Characters.at(this.folded.text(), index));
		}
		return (missing == 0) ? index : -1;
	}

}
