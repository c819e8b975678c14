package io.github.jsonguardrail.internal.guard.grounding;

import java.util.List;

import io.github.jsonguardrail.internal.json.JsonPath;
import org.jspecify.annotations.Nullable;

/**
 * One value of an answer, and what a {@link ValueSearch} found for it.
 */
public final class SoughtValue {

	private final JsonPath path;

	private final Kind kind;

	private final Occurrences occurrences;

	private @Nullable Place chosen;

	SoughtValue(JsonPath path, Kind kind, Occurrences occurrences) {
		this.path = path;
		this.kind = kind;
		this.occurrences = occurrences;
	}

	public boolean isFound() {
		return !places().isEmpty();
	}

	/** Returns whether each of the value's passages can also be read as another value. */
	public boolean isAmbiguous() {
		return isFound() && !this.occurrences.isSure();
	}

	/** Returns the value's passage, or null where the input lacks the value. */
	public @Nullable Passage passage() {
		return (this.chosen != null) ? this.chosen.passage() : isFound() ? places().get(0).passage() : null;
	}

	JsonPath path() {
		return this.path;
	}

	Kind kind() {
		return this.kind;
	}

	Occurrences occurrences() {
		return this.occurrences;
	}

	List<Place> places() {
		return this.occurrences.places();
	}

	void settleOn(Place place) {
		this.chosen = place;
	}

	/** A count is rarely written as {@code 5.00}, and a price rarely as {@code 5}. */
	boolean suits(Place place) {
		if (this.kind != Kind.INTEGER && this.kind != Kind.DECIMAL) {
			return true;
		}
		String text = place.text().folded().text();
		int mark = place.end() - 1;
		while (mark > place.start() && Characters.isDigit(text.charAt(mark))) {
			mark--;
		}
		boolean decimals = Characters.isBetweenDigits(text, mark) && text.charAt(mark) != '/'
				&& place.end() - mark <= 3;
		return decimals == (this.kind == Kind.DECIMAL);
	}

	/** What the answer's type says that the value is. */
	enum Kind {

		TEXT, INTEGER, DECIMAL, DATE

	}

}
