package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of the input that is searched: a whole text, or the part of one that a
 * {@link RegionIndex} has picked.
 *
 * @param text the text that holds the region
 * @param start the index in the original text at which the region begins
 * @param end the index after it
 * @param lastResort whether it is searched only for values that no earlier region has
 * @param toolArguments for a tool's result, what the model passed to that call. The
 * result is no source for a value that stands there.
 */
record Region(SourceText text, int start, int end, boolean lastResort, @Nullable SourceText toolArguments) {

	static Region of(SourceText text) {
		return new Region(text, 0, text.original().length(), false, null);
	}

	static Region ofToolResult(SourceText result, SourceText arguments) {
		return new Region(result, 0, result.original().length(), false, arguments);
	}

	static long lengthOf(List<Region> regions) {
		return regions.stream().mapToLong((region) -> region.end - region.start).sum();
	}

	/**
	 * Puts the arguments of each tool call before its result. A search thus knows which
	 * values the model passed by the time that it meets them in the result.
	 */
	static List<Region> withToolArguments(List<Region> regions) {
		List<Region> all = new ArrayList<>();
		SourceText last = null;
		for (Region region : regions) {
			if (region.toolArguments != null && !region.toolArguments.equals(last)) {
				last = region.toolArguments;
				all.add(new Region(last, 0, last.original().length(), region.lastResort, last));
			}
			all.add(region);
		}
		return all;
	}

	/** Returns whether this region is a tool call's arguments, which are no source. */
	boolean isToolArguments() {
		return this.text.equals(this.toolArguments);
	}

	Region asLastResort() {
		return new Region(this.text, this.start, this.end, true, this.toolArguments);
	}

	/** Returns the part of this region between two indexes of its original text. */
	Region window(int from, int to) {
		return new Region(this.text, from, to, this.lastResort, this.toolArguments);
	}

	/**
	 * Returns a span of the original text as a passage, or null where it reaches beyond
	 * this region.
	 */
	@Nullable Passage passageAt(Span span) {
		return (span.start() >= this.start && span.end() <= this.end)
				? new Passage(this.text.original(), span.start(), span.end()) : null;
	}

}
