package io.github.jsonguardrail.internal.guard.grounding;

import java.text.DecimalFormatSymbols;
import java.time.Month;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * How numbers and dates are written in the locales of the setting {@code locales}. With
 * none, every locale's separators and month names count, and number words are English.
 * The words are loaded when they are first needed. Thread-safe.
 */
public final class Spellings {

	private static final boolean ICU_PRESENT = isPresent("com.ibm.icu.text.RuleBasedNumberFormat");

	private final List<Locale> locales;

	private final Set<DecimalMark> decimalMarks = EnumSet.noneOf(DecimalMark.class);

	private final Set<DateOrder> dateOrders = EnumSet.noneOf(DateOrder.class);

	/** How many of the locales group digits with spaces. */
	private int groupingWithSpaces;

	private @Nullable Lexicon<NumberWord> numberWords;

	private @Nullable Lexicon<Set<Month>> monthNames;

	public Spellings(List<Locale> locales) {
		this.locales = List.copyOf(locales);
		for (Locale locale : locales) {
			DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
			this.decimalMarks.add((symbols.getDecimalSeparator() == ',') ? DecimalMark.COMMA : DecimalMark.POINT);
			this.groupingWithSpaces += Character.isSpaceChar(symbols.getGroupingSeparator()) ? 1 : 0;
			this.dateOrders.add(DateOrder.of(locale));
		}
	}

	private static boolean isPresent(String className) {
		try {
			Class.forName(className, false, Spellings.class.getClassLoader());
			return true;
		}
		catch (ClassNotFoundException | LinkageError ex) {
			return false;
		}
	}

	/** Returns whether numbers in words are read, which takes ICU4J. */
	public boolean readsWords() {
		return ICU_PRESENT;
	}

	boolean hasLocales() {
		return !this.locales.isEmpty();
	}

	/** Returns whether a locale asks for this reading, where a number has two. */
	boolean prefers(DecimalMark mark) {
		return this.decimalMarks.contains(mark);
	}

	/** Returns whether a locale asks for this reading, where a date has several. */
	boolean prefers(DateOrder order) {
		return this.dateOrders.contains(order);
	}

	/** Returns whether digits that spaces separate may be read as several numbers. */
	boolean maySplit(DigitGroups.Hint hint) {
		return switch (hint) {
			case CERTAIN -> false;
			case DECIMAL_POINT -> true;
			case DECIMAL_COMMA -> this.groupingWithSpaces < this.locales.size();
			case NONE -> this.groupingWithSpaces < this.locales.size() || this.locales.isEmpty();
		};
	}

	synchronized Lexicon<NumberWord> numberWords() {
		if (this.numberWords == null) {
			List<Locale> languages = this.locales.isEmpty() ? List.of(Locale.US) : this.locales;
			Lexicon<NumberWord> words = new Lexicon<>();
			languages.forEach((locale) -> ScaleWords.addTo(words, locale));
			if (ICU_PRESENT) {
				IcuNumberWords.addTo(words, withRegions(languages));
			}
			this.numberWords = words;
		}
		return this.numberWords;
	}

	synchronized Lexicon<Set<Month>> monthNames() {
		if (this.monthNames == null) {
			this.monthNames = this.locales.isEmpty()
					? MonthNames.of(List.of(Locale.ENGLISH), List.of(Locale.getAvailableLocales()))
					: MonthNames.of(this.locales, withRegions(this.locales));
		}
		return this.monthNames;
	}

	/**
	 * A language alone has the words of all its regions, so {@code fr} has "septante".
	 */
	private static List<Locale> withRegions(List<Locale> locales) {
		Stream<Locale> regions = Stream.of(Locale.getAvailableLocales())
			.filter((region) -> locales.contains(Locale.forLanguageTag(region.getLanguage())))
			.sorted(Comparator.comparing(Locale::toLanguageTag));
		return Stream.concat(locales.stream(), regions).distinct().toList();
	}

}
