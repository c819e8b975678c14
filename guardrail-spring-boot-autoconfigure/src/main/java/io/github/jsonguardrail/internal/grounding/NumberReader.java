package io.github.jsonguardrail.internal.grounding;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.grounding.Lexicon.Match;
import io.github.jsonguardrail.internal.grounding.NumberPhrase.Reading;
import io.github.jsonguardrail.internal.grounding.NumberWord.Role;

/**
 * Reads all the numbers of one folded text, in digits or in words.
 */
final class NumberReader {

	private static final long THOUSAND = 1000;

	private static final Pattern DIGITS = Pattern.compile("\\d+");

	/**
	 * A scan may have {@code 1.250.00} for {@code 1,250.00}, in which 250 is no number.
	 */
	private static final Pattern MISTYPED_AMOUNT = Pattern.compile("\\d+(?:\\D\\d{3})+\\D\\d+");

	private final String text;

	private final Spellings spellings;

	private final Lexicon<NumberWord> words;

	private final Mentions<BigDecimal> mentions;

	private final List<Numeral> numerals;

	/** The index at which the last word for minus begins, and that of what follows it. */
	private Span minus = new Span(-1, -1);

	NumberReader(String text, Spellings spellings, Mentions<BigDecimal> mentions) {
		this.text = text;
		this.spellings = spellings;
		this.words = spellings.numberWords();
		this.mentions = mentions;
		this.numerals = Numeral.allIn(text);
	}

	void read() {
		int index = 0;
		for (int position = 0; position < this.numerals.size(); position++) {
			int start = this.numerals.get(position).start();
			index = readWords(index, start);
			if (index <= start) {
				index = readDigits(position);
			}
		}
		readWords(index, this.text.length());
	}

	/** Reads the words that begin before an index, and returns where they end. */
	private int readWords(int from, int to) {
		int index = from;
		while (index < to) {
			index = Characters.isWordBoundary(this.text, index) ? readWord(index) : index + 1;
		}
		return index;
	}

	private int readWord(int start) {
		String fraction = fractionAt(start);
		if (!fraction.isEmpty()) {
			addFraction(BigDecimal.ZERO, fraction, start, start + 1);
			return start + 1;
		}
		// Without the other words, "three million" would be read as one million.
		Match<NumberWord> word = this.spellings.readsWords() ? this.words.longestAt(this.text, start) : null;
		if (word != null && word.meaning().is(Role.MINUS)) {
			this.minus = new Span(start, Lexicon.skipJoint(this.text, word.end()));
		}
		Reading number = (word != null) ? NumberPhrase.at(this.words, this.text, start) : null;
		if (number == null) {
			return start + 1;
		}
		addUnsigned(number.value(), start, number.end());
		return number.end();
	}

	/** Reads the number that begins with a numeral, and returns where it ends. */
	private int readDigits(int position) {
		Numeral first = this.numerals.get(position);
		if (position + 1 < this.numerals.size() && first.isNumeratorOf(this.numerals.get(position + 1), this.text)) {
			addFraction(BigDecimal.ZERO, this.text.substring(first.digitsStart(), first.end() + 2), first.start(),
					first.end() + 2);
		}
		DigitGroups groups = DigitGroups.startingAt(position, this.numerals, this.text);
		Numeral last = this.numerals.get(groups.last());
		int end = read(new Numeral(first.start(), first.digitsStart(), last.digitsEnd(), last.end()));
		if (this.spellings.maySplit(groups.hint())) {
			this.numerals.subList(position, groups.last() + 1).forEach(this::read);
		}
		return end;
	}

	private int read(Numeral numeral) {
		int end = numeral.end();
		String fraction = fractionAt(end);
		Match<NumberWord> scale = NumberPhrase.scaleAfter(this.words, this.text, end);
		List<BigDecimal> values = valuesOf(numeral);
		if (values.isEmpty()) {
			readDottedParts(numeral);
		}
		for (BigDecimal value : values) {
			if (!fraction.isEmpty()) {
				end = numeral.end() + 1;
				addFraction(value, fraction, numeral.start(), end);
				continue;
			}
			Reading scaled = (scale != null) ? NumberPhrase.scaled(this.words, this.text, value, scale) : null;
			if (scaled != null) {
				addSigned(scaled.value(), numeral.start(), scaled.end());
				end = scaled.end();
			}
			if (scale == null || scaled == null || mayBeUnit(scale)) {
				addSigned(value, numeral.start(), numeral.end());
			}
		}
		return end;
	}

	/** Reads the numbers in a date such as {@code 3.4.2026}, or in a version. */
	private void readDottedParts(Numeral numeral) {
		String digits = this.text.substring(numeral.digitsStart(), numeral.digitsEnd());
		if (digits.length() <= DecimalMark.MAX_LENGTH && !MISTYPED_AMOUNT.matcher(digits).matches()) {
			DIGITS.matcher(digits)
				.results()
				.forEach((part) -> this.mentions.add(new BigDecimal(part.group()), numeral.digitsStart() + part.start(),
						numeral.digitsStart() + part.end()));
		}
	}

	/** The French "cents" may be money, and the Chinese for thousand is also kilo. */
	private boolean mayBeUnit(Match<NumberWord> scale) {
		long value = scale.meaning().value();
		return scale.meaning().is(Role.ABBREVIATED_SCALE) || value < THOUSAND
				|| (value == THOUSAND && Characters.isUnspaced(Characters.at(this.text, scale.end())));
	}

	/** Returns a numeral's readings, without its sign. The locales choose between two. */
	private List<BigDecimal> valuesOf(Numeral numeral) {
		String digits = this.text.substring(numeral.digitsStart(), numeral.digitsEnd());
		int exponent = (numeral.end() > numeral.digitsEnd())
				? Integer.parseInt(this.text, numeral.digitsEnd() + 1, numeral.end(), 10) : 0;
		if (digits.length() <= DecimalMark.MAX_LENGTH && numeral.isWhole(this.text)) {
			return List.of(new BigDecimal(digits));
		}
		List<BigDecimal> preferred = new ArrayList<>(2);
		List<BigDecimal> others = new ArrayList<>(2);
		for (DecimalMark mark : DecimalMark.values()) {
			BigDecimal value = mark.read(digits);
			if (value != null) {
				(this.spellings.prefers(mark) ? preferred : others).add(value.scaleByPowerOfTen(exponent));
			}
		}
		return preferred.isEmpty() ? others : preferred;
	}

	/** Returns a symbol such as {@code ½} as 1/2, or nothing for any other character. */
	private String fractionAt(int index) {
		char symbol = Characters.at(this.text, index);
		String spelled = (Character.getType(symbol) == Character.OTHER_NUMBER)
				? Folding.spellOut(String.valueOf(symbol)) : "";
		return (spelled.indexOf('/') == 1 && spelled.length() > 2) ? spelled : "";
	}

	private void addFraction(BigDecimal whole, String fraction, int start, int end) {
		BigDecimal numerator = new BigDecimal(fraction.substring(0, 1));
		addSigned(whole.add(numerator.divide(new BigDecimal(fraction.substring(2)), MathContext.DECIMAL64)), start,
				end);
	}

	/** Adds a number whose sign, if it has one, is its first character. */
	private void addSigned(BigDecimal magnitude, int start, int end) {
		if (this.text.charAt(start) == '-') {
			add(magnitude.negate(), start, end);
			return;
		}
		addUnsigned(magnitude, start, end);
		// Accountants write a negative amount as (45.10) or 45.10-, but prose has "(2)".
		int before = skipUnit(start - 1, -1);
		int after = skipUnit(end, 1);
		if (Characters.at(this.text, before) == '(' && Characters.at(this.text, after) == ')') {
			this.mentions.add(magnitude.negate(), before, after + 1);
		}
		else if (Characters.at(this.text, end) == '-' && isEndOfAmount(Characters.at(this.text, end + 1))) {
			this.mentions.add(magnitude.negate(), start, end + 1);
		}
	}

	private static boolean isEndOfAmount(char next) {
		return next == Characters.NONE || Characters.isSpace(next);
	}

	/** Passes over a currency's symbol or a percent sign, with a space on either side. */
	private int skipUnit(int from, int step) {
		int index = Characters.isSpace(Characters.at(this.text, from)) ? from + step : from;
		char unit = Characters.at(this.text, index);
		index += (Characters.isCurrency(unit) || unit == '%') ? step : 0;
		return Characters.isSpace(Characters.at(this.text, index)) ? index + step : index;
	}

	/**
	 * A word for minus gives a second reading only, since "au moins cinq" is positive.
	 */
	private void addUnsigned(BigDecimal value, int start, int end) {
		add(value, start, end);
		if (start == this.minus.end()) {
			add(value.negate(), this.minus.start(), end);
		}
	}

	private void add(BigDecimal value, int start, int end) {
		this.mentions.add(value, start, end);
		int unit = Characters.isSpace(Characters.at(this.text, end)) ? end + 1 : end;
		if (Characters.at(this.text, unit) == '%') {
			this.mentions.add(value.movePointLeft(2), start, unit + 1);
		}
	}

}
