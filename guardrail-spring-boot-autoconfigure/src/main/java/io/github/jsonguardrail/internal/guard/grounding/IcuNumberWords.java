package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleFunction;

import com.ibm.icu.text.RuleBasedNumberFormat;
import com.ibm.icu.util.ULocale;
import io.github.jsonguardrail.internal.guard.grounding.NumberWord.Role;

/**
 * Learns a language's number words from ICU4J, and is the only class that needs it.
 * <p>
 * ICU's own parser is too slow to try at each word of a long text, and accepts only its
 * own spelling. So this class has ICU spell sample numbers, and learns from each the part
 * that {@link NumberPhrase} cannot read yet.
 */
final class IcuNumberWords {

	private static final int LAST_DAY = 31;

	/** These amounts bring out a scale's plural forms. */
	private static final int[] AMOUNTS = { 1, 2, 3, 5 };

	/** Many languages have an "and" in one of these. */
	private static final int[] CONNECTED = { 21, 31, 101, 1001 };

	private final Lexicon<NumberWord> words;

	/** Each spells a number, in one gender or case. */
	private final List<DoubleFunction<String>> cardinals = new ArrayList<>();

	private final List<DoubleFunction<String>> ordinals = new ArrayList<>();

	private IcuNumberWords(Lexicon<NumberWord> words, RuleBasedNumberFormat format) {
		this.words = words;
		for (String ruleSet : format.getRuleSetNames()) {
			(ruleSet.contains("ordinal") ? this.ordinals : this.cardinals)
				.add((number) -> Lexicon.fold(format.format(number, ruleSet)));
		}
	}

	/** Adds the words of some locales. The first to have a word gives it its meaning. */
	static void addTo(Lexicon<NumberWord> words, List<Locale> locales) {
		Set<ULocale> known = new HashSet<>();
		for (Locale locale : locales) {
			RuleBasedNumberFormat format = new RuleBasedNumberFormat(locale, RuleBasedNumberFormat.SPELLOUT);
			// For a language that it lacks, ICU falls back to the machine's.
			ULocale actual = format.getLocale(ULocale.ACTUAL_LOCALE);
			if (!isFallback(actual, locale) && known.add(actual)) {
				new IcuNumberWords(words, format).learn();
			}
		}
	}

	private static boolean isFallback(ULocale actual, Locale wanted) {
		String language = actual.getLanguage();
		return language.isEmpty() || (language.equals(ULocale.getDefault().getLanguage())
				&& !language.equals(ULocale.forLocale(wanted).getLanguage()));
	}

	private void learn() {
		this.cardinals.forEach((speller) -> learnAmounts(speller, 0, 99));
		this.ordinals.forEach((speller) -> learnAmounts(speller, 1, LAST_DAY));
		for (long scale = 100; scale <= ScaleWords.LARGEST_SCALE; scale *= 10) {
			for (DoubleFunction<String> speller : this.cardinals) {
				for (int amount : AMOUNTS) {
					learnScale(speller.apply((double) amount * scale), amount, scale);
				}
			}
		}
		for (DoubleFunction<String> speller : this.cardinals) {
			for (int number : CONNECTED) {
				learnConnector(speller.apply(number));
			}
			learnSigns(speller);
			learnInnerForms(speller);
		}
		this.cardinals.forEach((speller) -> learnAmounts(speller, 100, 999));
	}

	/** Learns each number as one word, unless its parts give it already. */
	private void learnAmounts(DoubleFunction<String> speller, int first, int last) {
		for (int number = first; number <= last; number++) {
			String spelled = speller.apply(number);
			if (number < 100 || !reads(spelled, number)) {
				add(spelled, new NumberWord(Role.AMOUNT, number));
			}
		}
	}

	/** Learns "million" from "one million", and "mil" from "mil". */
	private void learnScale(String spelled, int amount, long scale) {
		if (reads(spelled, amount * scale)) {
			return;
		}
		int amountEnd = 0;
		for (DoubleFunction<String> speller : this.cardinals) {
			String prefix = speller.apply(amount);
			amountEnd = spelled.startsWith(prefix) ? Math.max(amountEnd, prefix.length()) : amountEnd;
		}
		if (amountEnd > 0 || amount == 1) {
			add(spelled.substring(amountEnd), new NumberWord(Role.SCALE, scale));
		}
		else if (Character.isIdeographic(spelled.codePointAt(0)) && reads(spelled.substring(1), scale)) {
			// Chinese has a second word for two, which stands before a scale.
			add(spelled.substring(0, 1), new NumberWord(Role.AMOUNT, amount));
		}
		else {
			add(spelled, new NumberWord(Role.AMOUNT, amount * scale));
		}
	}

	/** Learns "and" from "one hundred and one". */
	private void learnConnector(String spelled) {
		List<String> parts = List.of(spelled.split(" ", -1));
		if (parts.size() >= 3) {
			add(parts.get(parts.size() - 2), NumberWord.of(Role.CONNECTOR));
		}
	}

	/** Learns the forms that a number has only within a larger one. */
	private void learnInnerForms(DoubleFunction<String> speller) {
		String two = speller.apply(2);
		for (int tens = 20; tens < 100; tens += 10) {
			// French has "quatre-vingts", but "quatre-vingt-deux".
			String spelled = speller.apply(tens + 2);
			if (spelled.endsWith(two) && !spelled.startsWith(speller.apply(tens))) {
				add(spelled.substring(0, spelled.length() - two.length()), new NumberWord(Role.AMOUNT, tens));
			}
		}
		String hundred = speller.apply(100);
		for (int teen = 10; teen < 20; teen++) {
			// Chinese has 十二, but 一百一十二.
			String spelled = speller.apply(100 + teen);
			if (spelled.startsWith(hundred) && Character.isIdeographic(spelled.codePointAt(0))) {
				add(spelled.substring(hundred.length()), new NumberWord(Role.AMOUNT, teen));
			}
		}
	}

	/** Learns "minus" from "minus five", and "point" from "five point five". */
	private void learnSigns(DoubleFunction<String> speller) {
		String five = speller.apply(5);
		String negative = speller.apply(-5);
		if (negative.endsWith(five)) {
			add(negative.substring(0, negative.length() - five.length()), NumberWord.of(Role.MINUS));
		}
		String fraction = speller.apply(5.5);
		if (fraction.startsWith(five) && fraction.endsWith(five) && fraction.length() > 2 * five.length()) {
			add(fraction.substring(five.length(), fraction.length() - five.length()), NumberWord.of(Role.POINT));
		}
	}

	/** ICU writes digits where a rule set has no words. */
	private void add(String word, NumberWord meaning) {
		if (word.chars().noneMatch(Characters::isDigit)) {
			this.words.add(word, meaning);
		}
	}

	private boolean reads(String spelled, long number) {
		NumberPhrase.Reading reading = NumberPhrase.at(this.words, spelled, 0);
		return reading != null && reading.end() == spelled.length()
				&& reading.value().compareTo(BigDecimal.valueOf(number)) == 0;
	}

}
