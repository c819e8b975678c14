package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * Collects the places at which one value stands, in the order of the input and up to a
 * limit. No two of them overlap.
 */
final class Occurrences {

	/**
	 * Evidence is chosen among this many places, plus some for each equal value.
	 */
	private static final int CHOICES = 1000;

	private static final int CHOICES_PER_VALUE = 8;

	private final List<Place> places = new ArrayList<>(1);

	private final boolean forEvidence;

	private int values;

	private boolean sure;

	/**
	 * The arguments of the latest tool call to which the model passed the value.
	 */
	private @Nullable SourceText passedIn;

	Occurrences(boolean forEvidence) {
		this.forEvidence = forEvidence;
	}

	/** Counts one more value of the answer that is equal to this one. */
	void addValue() {
		this.values++;
	}

	int values() {
		return this.values;
	}

	List<Place> places() {
		return this.places;
	}

	/** Returns whether one of the places has no other reading. */
	boolean isSure() {
		return this.sure;
	}

	/** Returns whether a region is still worth searching for the value. */
	boolean isOpenIn(Region region) {
		return this.places.isEmpty()
				|| (this.forEvidence && this.places.size() < CHOICES + CHOICES_PER_VALUE * this.values
						&& (!region.lastResort() || last().isIn(region)));
	}

	/**
	 * Keeps a place, unless it only echoes a tool's argument, overlaps the last place or
	 * is not needed.
	 */
	void offer(Place place) {
		Region region = place.region();
		if (region.isToolArguments()) {
			this.passedIn = region.text();
		}
		boolean echoed = this.passedIn != null && this.passedIn.equals(region.toolArguments());
		boolean overlaps = !this.places.isEmpty() && last().isIn(region) && place.start() < last().end();
		if (!echoed && !overlaps && isOpenIn(region) && place.passage() != null) {
			this.places.add(place);
			this.sure |= place.sure();
		}
	}

	private Place last() {
		return this.places.get(this.places.size() - 1);
	}

}
