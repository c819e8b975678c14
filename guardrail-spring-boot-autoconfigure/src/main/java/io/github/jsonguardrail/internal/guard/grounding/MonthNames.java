package io.github.jsonguardrail.internal.guard.grounding;

import java.text.DateFormatSymbols;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Takes the names of the months from the JDK's locale data. One name may mean several:
 * "listopad" is October in Croatian and November in Polish.
 */
final class MonthNames {

	/** Shorter abbreviations are too often ordinary words. */
	private static final int MIN_ABBREVIATION = 3;

	private static final int MAX_ABBREVIATION = 5;

	private MonthNames() {
	}

	/**
	 * Returns the names of some locales.
	 * @param preferred the locales whose full names may also be cut short at will
	 * @param others the locales whose names count where no preferred one has that name
	 */
	static Lexicon<Set<Month>> of(List<Locale> preferred, List<Locale> others) {
		Lexicon<Set<Month>> lexicon = new Lexicon<>();
		Map<String, Set<Month>> names = namesOf(preferred);
		names.forEach(lexicon::add);
		prefixesOf(names).forEach(lexicon::add);
		namesOf(others).forEach(lexicon::add);
		return lexicon;
	}

	private static Map<String, Set<Month>> namesOf(List<Locale> locales) {
		Map<String, Set<Month>> names = new HashMap<>();
		for (Locale locale : locales) {
			DateFormatSymbols symbols = DateFormatSymbols.getInstance(locale);
			String[] full = symbols.getMonths();
			String[] abbreviated = symbols.getShortMonths();
			for (Month month : Month.values()) {
				add(names, full[month.getValue() - 1], month, 2);
				add(names, month.getDisplayName(TextStyle.FULL_STANDALONE, locale), month, 2);
				add(names, abbreviated[month.getValue() - 1], month, MIN_ABBREVIATION);
			}
		}
		return names;
	}

	private static void add(Map<String, Set<Month>> names, String name, Month month, int minLength) {
		String folded = Lexicon.fold(name.endsWith(".") ? name.substring(0, name.length() - 1) : name);
		if (folded.codePoints().noneMatch(Characters::isLetter)) {
			return;
		}
		if (folded.chars().anyMatch(Characters::isDigit)) {
			// A name such as 4月 may be written 04月.
			put(names, folded, month);
			put(names, folded.replaceFirst("(?<!\\d)(\\d)(?!\\d)", "0$1"), month);
		}
		else if (folded.length() >= minLength) {
			put(names, folded, month);
		}
	}

	private static void put(Map<String, Set<Month>> names, String name, Month month) {
		names.computeIfAbsent(name, (key) -> EnumSet.noneOf(Month.class)).add(month);
	}

	/**
	 * Returns the starts of names, such as "sep" and "sept", that mean just one month.
	 */
	private static Map<String, Set<Month>> prefixesOf(Map<String, Set<Month>> names) {
		Map<String, Set<Month>> prefixes = new HashMap<>();
		names.forEach((name, months) -> {
			if (name.codePoints().allMatch(Characters::isSpacedLetter)) {
				for (int length = MIN_ABBREVIATION; length <= MAX_ABBREVIATION && length < name.length(); length++) {
					prefixes.computeIfAbsent(name.substring(0, length), (key) -> EnumSet.noneOf(Month.class))
						.addAll(months);
				}
			}
		});
		prefixes.values().removeIf((months) -> months.size() > 1);
		return prefixes;
	}

}
