package io.github.jsonguardrail.internal.guard.grounding;

import java.util.Currency;
import java.util.Locale;
import java.util.Locale.IsoCountryCode;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the currency beside an amount: a symbol such as {@code R$}, a code such as
 * {@code EUR}, or a country's own letters, such as {@code RM} and {@code kr}.
 */
final class Currencies {

	private static final int MAX_LETTERS = 3;

	private static final Set<String> CODES = Currency.getAvailableCurrencies()
		.stream()
		.map(Currency::getCurrencyCode)
		.collect(Collectors.toUnmodifiableSet());

	private Currencies() {
	}

	static boolean isCode(String letters) {
		return CODES.contains(letters.toUpperCase(Locale.ROOT));
	}

	/**
	 * Returns the index of one of some marks that stands beyond a currency, as the dash
	 * does in {@code -EUR 5}, or else -1.
	 * @param from the index next to the amount
	 * @param step -1 to look before the amount, and 1 to look after it
	 */
	static int markBeyond(MappedText folded, int from, int step, String marks) {
		String text = folded.text();
		int near = Characters.isSpace(Characters.at(text, from)) ? from + step : from;
		near += (step < 0 && Characters.at(text, near) == '.') ? step : 0;
		int far = near;
		boolean symbol = false;
		while (Math.abs(far - near) <= MAX_LETTERS && (Characters.isCurrency(Characters.at(text, far))
				|| Characters.isSpacedLetter(Characters.at(text, far)))) {
			symbol |= Characters.isCurrency(text.charAt(far));
			far += step;
		}
		if (far == near || marks.indexOf(Characters.at(text, far)) < 0) {
			return -1;
		}
		// The letter case tells the code in "-PEN 5" from the item in "-Pen 5".
		String letters = folded.original(Math.min(near, far - step), Math.max(near, far - step) + 1);
		return (symbol || CODES.contains(letters) || Local.SYMBOLS.contains(letters)) ? far : -1;
	}

	/** Reads every country's locale data, and so is loaded only when it is needed. */
	private static final class Local {

		static final Set<String> SYMBOLS = Stream.of(Locale.getAvailableLocales())
			.filter((locale) -> Locale.getISOCountries(IsoCountryCode.PART1_ALPHA2).contains(locale.getCountry()))
			.flatMap((locale) -> Stream.ofNullable(Currency.getInstance(locale)).map((own) -> own.getSymbol(locale)))
			.map((symbol) -> symbol.replace(".", ""))
			.filter((symbol) -> symbol.length() > 1)
			.flatMap((symbol) -> Stream.of(symbol, symbol.toUpperCase(Locale.ROOT)))
			.collect(Collectors.toUnmodifiableSet());

	}

}
