package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

import io.github.jsonguardrail.internal.guard.grounding.Lexicon.Match;
import io.github.jsonguardrail.internal.guard.grounding.NumberPhrase.Reading;
import org.jspecify.annotations.Nullable;

/**
 * What could be the day, the month or the year of a date in a folded text.
 *
 * @param start the index of its first character
 * @param end the index after its last
 * @param number its value, or -1 for a month's name or a number that is in no date
 * @param digits how many digits it has, or 0 where it is in words
 * @param months the months that it names, or none for a number
 */
record DatePart(int start, int end, int number, int digits, Set<Month> months) {

	/** The length of a whole date without separators, as of {@code 20260403}. */
	static final int COMPACT_DIGITS = 8;

	private static final int FIRST_YEAR = 1000;

	private static final int LAST_YEAR = 9999;

	/** Returns the parts of a text, in their order. */
	static List<DatePart> allIn(String text, Spellings spellings) {
		Lexicon<Set<Month>> monthNames = spellings.monthNames();
		Lexicon<NumberWord> words = spellings.readsWords() ? spellings.numberWords() : new Lexicon<>();
		List<DatePart> parts = new ArrayList<>();
		int index = 0;
		while (index < text.length()) {
			DatePart part = Characters.isWordBoundary(text, index) ? at(text, index, monthNames, words) : null;
			if (part != null) {
				add(part, parts);
			}
			index = (part != null) ? part.end : index + 1;
		}
		return parts;
	}

	private static @Nullable DatePart at(String text, int start, Lexicon<Set<Month>> monthNames,
			Lexicon<NumberWord> words) {
		Match<Set<Month>> name = monthNames.longestAt(text, start);
		DatePart number = numberAt(text, start, words);
		if (name != null && Characters.isWordBoundary(text, name.end())
				&& (number == null || name.end() >= number.end)) {
			// The French "sept" is both seven and September.
			return new DatePart(start, name.end(), (number != null && number.end == name.end()) ? number.number : -1, 0,
					name.meaning());
		}
		return number;
	}

	private static @Nullable DatePart numberAt(String text, int start, Lexicon<NumberWord> words) {
		int end = Characters.skipDigits(text, start);
		if (end > start) {
			int number = (end - start <= COMPACT_DIGITS) ? Integer.parseInt(text, start, end, 10) : -1;
			return new DatePart(start, end, number, end - start, Set.of());
		}
		Reading spelled = NumberPhrase.at(words, text, start);
		if (spelled == null) {
			return null;
		}
		BigDecimal value = spelled.value();
		boolean fits = value.scale() == 0 && value.compareTo(BigDecimal.valueOf(LAST_YEAR)) <= 0;
		return new DatePart(start, spelled.end(), fits ? value.intValue() : -1, 0, Set.of());
	}

	/**
	 * A short word beside a month's name, such as "del", may be a month in another
	 * language. So of two names in a row, the longer is kept.
	 */
	private static void add(DatePart part, List<DatePart> parts) {
		DatePart last = parts.isEmpty() ? null : parts.get(parts.size() - 1);
		if (last == null || !last.isOnlyName() || !part.isOnlyName() || part.start - last.end > 1) {
			parts.add(part);
		}
		else if (part.end - part.start > last.end - last.start) {
			parts.set(parts.size() - 1, part);
		}
	}

	private boolean isOnlyName() {
		return isName() && this.number < 0;
	}

	boolean isName() {
		return !this.months.isEmpty();
	}

	boolean isFullYear() {
		return this.number >= FIRST_YEAR && this.digits <= 4;
	}

	boolean isShortYear() {
		return this.digits == 2;
	}

	/** Returns whether it is a number that is short enough for a day or a month. */
	boolean isSmall() {
		return this.number > 0 && this.digits <= 2;
	}

}
