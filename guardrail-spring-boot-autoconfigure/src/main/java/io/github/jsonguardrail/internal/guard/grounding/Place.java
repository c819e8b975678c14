package io.github.jsonguardrail.internal.guard.grounding;

import org.jspecify.annotations.Nullable;

/**
 * Where a value stands in a region's folded text.
 *
 * @param region the region
 * @param rank the position of that region among those that are searched
 * @param start the index of the value's first character
 * @param end the index after its last
 * @param sure whether the characters have no other reading
 */
record Place(Region region, int rank, int start, int end, boolean sure) implements Comparable<Place> {

	@Override
	public int compareTo(Place other) {
		return (this.rank != other.rank) ? this.rank - other.rank : this.start - other.start;
	}

	@SuppressWarnings("ReferenceEquality")
	boolean isIn(Region other) {
		return this.region == other;
	}

	SourceText text() {
		return this.region.text();
	}

	int line() {
		return text().lineAt(this.start);
	}

	/** Returns the passage, or null where the place reaches beyond its region. */
	@Nullable Passage passage() {
		return this.region.passageAt(Span.inOriginal(text().folded(), this.start, this.end));
	}

}
