package io.github.jsonguardrail.internal.grounding;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * Collects the first passages that have one value, as many as the answer needs. No two of
 * them overlap.
 */
final class Occurrences {

	private final List<Passage> passages = new ArrayList<>(1);

	private int wanted;

	private @Nullable Region lastRegion;

	private int lastEnd;

	private @Nullable SourceText passedIn;

	/** Asks for at least so many passages. */
	void want(int count) {
		this.wanted = Math.max(this.wanted, count);
	}

	/** Returns whether a region is still worth searching for the value. */
	@SuppressWarnings("ReferenceEquality")
	boolean isOpenIn(Region region) {
		return this.passages.size() < this.wanted
				&& (!region.lastResort() || this.passages.isEmpty() || region == this.lastRegion);
	}

	/**
	 * Returns whether an offset of a region's text lies before the last passage's end.
	 */
	@SuppressWarnings("ReferenceEquality")
	boolean hasPassed(Region region, int offset) {
		return region == this.lastRegion && offset < this.lastEnd;
	}

	/** Takes a span of a region's text if it is of use, and returns whether it was. */
	boolean offer(Region region, Span span) {
		if (region.isException()) {
			this.passedIn = region.text();
		}
		if (this.passedIn != null && this.passedIn.equals(region.passed())) {
			return true;
		}
		Passage passage = region.passageAt(span);
		if (passage == null || !isOpenIn(region) || hasPassed(region, span.start())) {
			return false;
		}
		this.passages.add(passage);
		this.lastRegion = region;
		this.lastEnd = span.end();
		return true;
	}

	/** Returns a passage by its rank, or the last where there are fewer, or else null. */
	@Nullable Passage get(int rank) {
		return this.passages.isEmpty() ? null : this.passages.get(Math.min(rank, this.passages.size() - 1));
	}

}
