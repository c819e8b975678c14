package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.JsonPath;
import org.jspecify.annotations.Nullable;

/**
 * Chooses each value's evidence among the places that have it. Each place has a cost,
 * which is low beside the value's siblings or its property's name, and high where another
 * value has it. The clearest cases choose first:
 * <ol>
 * <li>values with one place,</li>
 * <li>values outside lists that have their name beside a place, as a total has,</li>
 * <li>the elements of lists, one after the other,</li>
 * <li>the rest.</li>
 * </ol>
 * Many equal values each look at only a few places, which keeps the time near linear.
 */
final class PassageChoice {

	/**
	 * Up to this many places, siblings or equal values are all compared.
	 */
	private static final int FEW = 8;

	/** The cost of a line between two values of a list's element. */
	private static final double LINE = 12;

	/**
	 * The cost of a place that another value has. Sharing one on the value's own line is
	 * cheaper than moving to another line.
	 */
	private static final double TAKEN = LINE - 1;

	/** The cost of each sign that a place is meant for something else. */
	private static final double UNLIKELY = 3;

	/**
	 * The distance, in lines, of a place in another text.
	 */
	private static final int FAR = 50;

	private final Map<SourceText, BitSet> takenCharacters = new HashMap<>();

	private final Map<SourceText, BitSet> linesOfElements = new HashMap<>();

	/** The places chosen so far for the values of each object or list's element. */
	private final IdentityHashMap<JsonPath, List<Place>> siblings = new IdentityHashMap<>();

	/**
	 * For each list, where its previous element was found. The next one is expected after
	 * that.
	 */
	private final IdentityHashMap<JsonPath, Place> cursors = new IdentityHashMap<>();

	/** For each value, how many of its first places are taken. */
	private final Map<Occurrences, Integer> takenPlaces = new HashMap<>();

	private PassageChoice() {
	}

	/** Gives a place to each value that has any. They come in the order of the answer. */
	static void choose(List<SoughtValue> values) {
		List<SoughtValue> found = values.stream().filter(SoughtValue::isFound).toList();
		if (found.stream().anyMatch((value) -> value.places().size() > 1)) {
			new PassageChoice().chooseAll(found);
		}
	}

	private void chooseAll(List<SoughtValue> values) {
		List<List<SoughtValue>> elements = new ArrayList<>();
		IdentityHashMap<JsonPath, List<SoughtValue>> byElement = new IdentityHashMap<>();
		List<Labelled> others = new ArrayList<>();
		for (SoughtValue value : values) {
			JsonPath element = elementOf(value);
			if (value.places().size() == 1) {
				take(value, value.places().get(0));
			}
			if (element != null) {
				byElement.computeIfAbsent(element, (key) -> {
					elements.add(new ArrayList<>(1));
					return elements.get(elements.size() - 1);
				}).add(value);
			}
			else if (value.places().size() > 1) {
				others.add(new Labelled(value,
						candidates(value, null).mapToDouble(Label.of(value.path())::mismatch).min().orElseThrow()));
			}
		}
		others.sort(Comparator.comparingDouble(Labelled::mismatch));
		others.stream().filter(Labelled::isNamed).forEach((other) -> chooseFor(other.value(), null));
		elements.forEach(this::chooseForElement);
		others.stream().filter((other) -> !other.isNamed()).forEach((other) -> chooseFor(other.value(), null));
	}

	private void chooseForElement(List<SoughtValue> values) {
		JsonPath list = ownerOf(values.get(0)).parent();
		Place cursor = this.cursors.get(list);
		// A text such as an item's name says more of where the element is than a number.
		values.stream()
			.filter((value) -> value.places().size() > 1)
			.sorted(Comparator.comparing((SoughtValue value) -> value.kind() != SoughtValue.Kind.TEXT)
				.thenComparingInt((value) -> value.places().size() / value.occurrences().values()))
			.forEach((value) -> chooseFor(value, cursor));
		this.cursors.put(list, Collections.max(siblingsOf(values.get(0))));
	}

	private void chooseFor(SoughtValue value, @Nullable Place cursor) {
		// The plain values of a list follow each other, and have no name of their own.
		Label label = (value.path().key() != null) ? Label.of(value.path()) : Label.NONE;
		List<Place> near = siblingsOf(value);
		Place anchor = near.isEmpty() ? cursor : near.get(near.size() - 1);
		Place best = value.places().get(0);
		double least = Double.MAX_VALUE;
		for (Place place : candidates(value, anchor).toList()) {
			double cost = costOf(value, place, cursor);
			// Reading the words beside a place takes longest, and can only add to the
			// cost.
			cost += (cost < least) ? costOf(label.mismatch(place), value) : 0;
			if (cost < least) {
				best = place;
				least = cost;
			}
		}
		take(value, best);
	}

	/**
	 * Returns a value's places, or for one of many equal values the first that are free
	 * and those around an anchor.
	 */
	private Stream<Place> candidates(SoughtValue value, @Nullable Place anchor) {
		List<Place> places = value.places();
		if (value.occurrences().values() <= FEW) {
			return places.stream();
		}
		int free = this.takenPlaces.getOrDefault(value.occurrences(), 0);
		while (free < places.size() - 1 && isTaken(places.get(free))) {
			free++;
		}
		this.takenPlaces.put(value.occurrences(), free);
		int middle = (anchor != null) ? Math.abs(Collections.binarySearch(places, anchor) + 1) : free;
		return IntStream.concat(IntStream.range(middle - FEW / 2, middle + FEW / 2), IntStream.of(free))
			.filter((index) -> index >= 0 && index < places.size())
			.sorted()
			.mapToObj(places::get);
	}

	private double costOf(SoughtValue value, Place place, @Nullable Place cursor) {
		double cost = (isTaken(place) ? TAKEN : 0) + (place.sure() ? 0 : 1) + (value.suits(place) ? 0 : UNLIKELY);
		List<Place> near = siblingsOf(value);
		double distance = distance(place, near.subList(Math.max(near.size() - FEW, 0), near.size()));
		if (elementOf(value) == null) {
			boolean inTable = bitsOf(this.linesOfElements, place).get(place.line());
			return cost + 2 * distance / (distance + 3) + (inTable ? UNLIKELY : 0);
		}
		boolean backwards = near.isEmpty() && cursor != null && place.compareTo(cursor) < 0;
		return cost + LINE * distance + (backwards ? 2 * UNLIKELY : 0);
	}

	/** Within a list's element, the name counts for less than the siblings. */
	private static double costOf(double mismatch, SoughtValue value) {
		if (elementOf(value) == null) {
			return mismatch;
		}
		return (mismatch < Label.DISTANT) ? 0 : UNLIKELY + 1;
	}

	/** The nearest of some places counts most, and the others settle a tie. */
	private static double distance(Place place, List<Place> others) {
		DoubleSummaryStatistics distances = others.stream()
			.mapToDouble((other) -> distance(place, other))
			.summaryStatistics();
		return others.isEmpty() ? 0 : distances.getMin() + distances.getAverage() / 10;
	}

	/**
	 * Returns the number of lines between two places, or a fraction of one where they
	 * share a line.
	 */
	private static double distance(Place place, Place other) {
		if (!place.text().equals(other.text())) {
			return FAR;
		}
		int lines = place.line() - other.line();
		double characters = Math.max(Math.max(place.start() - other.end(), other.start() - place.end()), 0);
		// An element that spans several lines more often continues below than above.
		return (lines == 0) ? characters / (characters + 50) * 0.8
				: Math.min(Math.abs(lines) + ((lines < 0) ? 0.5 : 0), FAR);
	}

	private void take(SoughtValue value, Place place) {
		value.settleOn(place);
		bitsOf(this.takenCharacters, place).set(place.start(), place.end());
		siblingsOf(value).add(place);
		if (elementOf(value) != null && value.path().key() != null) {
			bitsOf(this.linesOfElements, place).set(place.line());
		}
	}

	private boolean isTaken(Place place) {
		BitSet taken = bitsOf(this.takenCharacters, place);
		return taken.get(place.start()) || taken.get(place.end() - 1);
	}

	private static BitSet bitsOf(Map<SourceText, BitSet> texts, Place place) {
		return texts.computeIfAbsent(place.text(), (text) -> new BitSet());
	}

	private List<Place> siblingsOf(SoughtValue value) {
		return this.siblings.computeIfAbsent(ownerOf(value), (owner) -> new ArrayList<>(1));
	}

	/**
	 * Returns the list's element that a value is in, or else the object that it is in.
	 */
	private static JsonPath ownerOf(SoughtValue value) {
		JsonPath element = elementOf(value);
		return (element != null) ? element : Objects.requireNonNullElse(value.path().parent(), value.path());
	}

	private static @Nullable JsonPath elementOf(SoughtValue value) {
		for (JsonPath step = value.path(); step.parent() != null; step = step.parent()) {
			if (step.key() == null) {
				return step;
			}
		}
		return null;
	}

	/** A value, with how well its name fits the best of its places. */
	private record Labelled(SoughtValue value, double mismatch) {

		boolean isNamed() {
			return this.mismatch < Label.DISTANT;
		}

	}

}
