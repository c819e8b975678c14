package io.github.jsonguardrail.internal.guard.grounding;

import java.text.NumberFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.guard.grounding.NumberWord.Role;

/**
 * Takes the scales that follow digits, as in "3 million", "2 Mio." or {@code 35億}, from
 * the JDK's compact number formats.
 */
final class ScaleWords {

	static final long LARGEST_SCALE = 1_000_000_000_000L;

	private static final Pattern DIGITS_AND_SCALE = Pattern.compile("(?<digits>\\d+)(?<scale>\\D+?)\\.?");

	/** These amounts bring out a scale's plural forms. */
	private static final int[] AMOUNTS = { 1, 2, 5 };

	private ScaleWords() {
	}

	static void addTo(Lexicon<NumberWord> words, Locale locale) {
		addTo(words, NumberFormat.getCompactNumberInstance(locale, NumberFormat.Style.LONG), Role.SCALE);
		addTo(words, NumberFormat.getCompactNumberInstance(locale, NumberFormat.Style.SHORT), Role.ABBREVIATED_SCALE);
		if (locale.getLanguage().equals("en")) {
			// The financial press writes these, and the locale data lacks them.
			words.add("mn", new NumberWord(Role.ABBREVIATED_SCALE, 1_000_000));
			words.add("bn", new NumberWord(Role.ABBREVIATED_SCALE, 1_000_000_000));
			words.add("tn", new NumberWord(Role.ABBREVIATED_SCALE, LARGEST_SCALE));
		}
	}

	private static void addTo(Lexicon<NumberWord> words, NumberFormat format, Role role) {
		for (long power = 1000; power <= LARGEST_SCALE; power *= 10) {
			for (int amount : AMOUNTS) {
				Matcher compact = DIGITS_AND_SCALE.matcher(Lexicon.fold(format.format(amount * power)));
				if (compact.matches()) {
					long scale = amount * power / Long.parseLong(compact.group("digits"));
					words.add(compact.group("scale"), new NumberWord(role, scale));
				}
			}
		}
	}

}
