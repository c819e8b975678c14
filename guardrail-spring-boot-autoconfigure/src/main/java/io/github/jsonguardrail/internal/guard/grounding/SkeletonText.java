package io.github.jsonguardrail.internal.guard.grounding;

import org.jspecify.annotations.Nullable;

/**
 * A text's {@link Skeleton}, with the way from a match in it back to the folded text.
 *
 * @param skeleton the skeleton
 * @param characters the skeleton's characters, as they were rewritten from the folded
 * text
 * @param folded the folded text
 * @param spellings the spellings by which its numbers were told apart
 */
record SkeletonText(Skeleton skeleton, MappedText characters, MappedText folded, Spellings spellings) {

	/**
	 * Returns the stretch of the folded text for a quotation whose characters occur at an
	 * index, or null where the text says something else there. It includes the
	 * quotation's outer punctuation, as far as the text has that too.
	 */
	@Nullable Span spanOf(Skeleton quotation, int start) {
		int end = start + quotation.length();
		if (!this.skeleton.hasGapsOf(quotation, start) || this.characters.dividesCharacter(start)
				|| this.characters.dividesCharacter(end)) {
			return null;
		}
		String text = this.folded.text();
		int from = this.characters.indexInOrigin(start);
		int to = this.characters.endInOrigin(end - 1);
		from -= text.startsWith(quotation.opening(), from - quotation.opening().length()) ? quotation.opening().length()
				: 0;
		to += text.startsWith(quotation.closing(), to) ? quotation.closing().length() : 0;
		return new Span(from, to);
	}

}
