package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.guard.grounding.Lexicon.Match;
import io.github.jsonguardrail.internal.guard.grounding.NumberPhrase.Reading;
import io.github.jsonguardrail.internal.guard.grounding.NumberWord.Role;
import org.jspecify.annotations.Nullable;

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

	/** "Per cent" is much the same in many languages, and no locale data has it. */
	private static final Pattern PERCENT = Pattern.compile(
			"\\h?%|[\\s\\h](?:p(?:er|or|our|ro)[ -]?[csz]i?ent|\u043F\u0440\u043E\u0446\u0435\u043D\u0442)\\p{L}{0,2}+(?!\\p{L})");

	/** German writes a date as {@code 15.03.}, which does not show a decimal point. */
	private static final Pattern DAY_AND_MONTH = Pattern.compile("(?:[0-2]?\\d|3[01])\\.(?:0?[1-9]|1[0-2])");

	/** The rest of a range such as {@code $3-5 million}, up to its scale. */
	private static final Pattern RANGE_END = Pattern
		.compile("(?:\\h?-\\h?|\\hto\\h)\\p{Sc}?(\\d{1,3}(?:[.,]\\d\\d?)?)");

	private final MappedText folded;

	private final String text;

	private final Spellings spellings;

	private final Lexicon<NumberWord> words;

	private final Mentions<BigDecimal> mentions;

	private final List<Numeral> numerals;

	/**
	 * From the start of the latest word for minus to the start of what follows it.
	 */
	private Span minus = new Span(-1, -1);

	/**
	 * The indexes that belong to a date, a time or an account number.
	 */
	private final BitSet compounds;

	/**
	 * The decimal marks that the text uses, as shown by numbers with one reading, such as
	 * {@code 99.50}.
	 */
	private final Set<DecimalMark> marksInUse = EnumSet.noneOf(DecimalMark.class);

	private final Matcher percent;

	private final Matcher rangeEnd;

	/** Whether the numeral that is being read has only one reading. */
	private boolean sure = true;

	NumberReader(MappedText folded, Spellings spellings, BitSet compounds, Mentions<BigDecimal> mentions) {
		this.folded = folded;
		this.text = folded.text();
		this.spellings = spellings;
		this.words = spellings.numberWords();
		this.compounds = compounds;
		this.mentions = mentions;
		this.percent = PERCENT.matcher(this.text);
		this.rangeEnd = RANGE_END.matcher(this.text);
		this.numerals = Numeral.allIn(folded, spellings);
		this.numerals.removeIf((numeral) -> compounds.get(numeral.digitsStart()) && compounds.get(numeral.end() - 1));
		this.numerals.forEach(this::noteMark);
	}

	private void noteMark(Numeral numeral) {
		String digits = numeral.isWhole(this.text) ? "" : digitsOf(numeral);
		// JSON's own numbers have neither mark, and say nothing of those in its strings.
		if ((digits.contains(".") || digits.contains(",")) && !mayBeDayAndMonth(numeral)
				&& DecimalMark.POINT.reads(digits) != DecimalMark.COMMA.reads(digits)) {
			this.marksInUse.add(DecimalMark.POINT.reads(digits) ? DecimalMark.POINT : DecimalMark.COMMA);
		}
	}

	private boolean mayBeDayAndMonth(Numeral numeral) {
		return Characters.at(this.text, numeral.end()) == '.' && DAY_AND_MONTH.matcher(digitsOf(numeral)).matches()
				&& !Characters.isCurrency(Characters.at(this.text, numeral.digitsStart() - 1));
	}

	private String digitsOf(Numeral numeral) {
		return this.text.substring(numeral.digitsStart(), numeral.digitsEnd());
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
			index = (Characters.isWordBoundary(this.text, index) && !this.compounds.get(index)) ? readWord(index)
					: index + 1;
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
		Span brackets = bracketsAround(numeral.start(), end);
		// The scale of $(3.2) million stands outside the brackets.
		Match<NumberWord> scale = NumberPhrase.scaleAfter(this.words, this.text,
				(brackets != null) ? brackets.end() : end);
		List<BigDecimal> values = valuesOf(numeral);
		if (values.isEmpty()) {
			readDottedParts(numeral);
		}
		this.sure = values.size() < 2 || values.get(0).compareTo(values.get(1)) == 0;
		for (BigDecimal value : values) {
			if (!fraction.isEmpty()) {
				end = numeral.end() + 1;
				addFraction(value, fraction, numeral.start(), end);
				continue;
			}
			Reading scaled = (scale != null) ? NumberPhrase.scaled(this.words, this.text, value, scale) : null;
			if (scaled != null) {
				end = scaled.end();
				addSigned(scaled.value(), numeral.start(), end);
				if (brackets != null) {
					add(scaled.value().negate(), brackets.start(), end);
				}
			}
			if (scale == null || scaled == null || mayBeUnit(scale)) {
				addSigned(value, numeral.start(), numeral.end());
				addWithScaleOfRange(value, numeral);
			}
		}
		this.sure = true;
		return end;
	}

	/** The start of {@code 3-5 million} has a second reading, 3 million. */
	private void addWithScaleOfRange(BigDecimal value, Numeral numeral) {
		if (this.rangeEnd.region(numeral.end(), this.text.length()).lookingAt()
				&& value.compareTo(new BigDecimal(this.rangeEnd.group(1).replace(',', '.'))) < 0) {
			Match<NumberWord> scale = NumberPhrase.scaleAfter(this.words, this.text, this.rangeEnd.end());
			if (scale != null && Characters.isWordBoundary(this.text, scale.end())) {
				addSigned(value.multiply(scale.meaning().decimal()), numeral.start(), numeral.end());
			}
		}
	}

	/** Reads the numbers in a version such as {@code 3.4.1}. */
	private void readDottedParts(Numeral numeral) {
		String digits = digitsOf(numeral);
		if (digits.length() <= DecimalMark.MAX_LENGTH && !MISTYPED_AMOUNT.matcher(digits).matches()) {
			DIGITS.matcher(digits)
				.results()
				.forEach((part) -> this.mentions.add(new BigDecimal(part.group()), numeral.digitsStart() + part.start(),
						numeral.digitsStart() + part.end(), true));
		}
	}

	/** The French "cents" may be money, and the Chinese for thousand is also kilo. */
	private boolean mayBeUnit(Match<NumberWord> scale) {
		long value = scale.meaning().value();
		return scale.meaning().is(Role.ABBREVIATED_SCALE) || value < THOUSAND
				|| (value == THOUSAND && Characters.isUnspaced(Characters.at(this.text, scale.end())));
	}

	/**
	 * Returns a numeral's readings, without its sign. The locales choose between two, or
	 * else the text's other numbers do.
	 */
	private List<BigDecimal> valuesOf(Numeral numeral) {
		String digits = digitsOf(numeral);
		int exponent = (numeral.end() > numeral.digitsEnd())
				? Integer.parseInt(this.text, numeral.digitsEnd() + 1, numeral.end(), 10) : 0;
		if (digits.length() <= DecimalMark.MAX_LENGTH && numeral.isWhole(this.text)) {
			return List.of(new BigDecimal(digits));
		}
		List<DecimalMark> marks = Stream.of(DecimalMark.values()).filter((mark) -> mark.reads(digits)).toList();
		return preferring(preferring(marks, this.spellings::prefers), this.marksInUse::contains).stream()
			.map((mark) -> Objects.requireNonNull(mark.read(digits)).scaleByPowerOfTen(exponent))
			.toList();
	}

	private static List<DecimalMark> preferring(List<DecimalMark> marks, Predicate<DecimalMark> preferred) {
		return marks.stream().anyMatch(preferred) ? marks.stream().filter(preferred).toList() : marks;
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
		Span brackets = bracketsAround(start, end);
		int dash = markBeside(end, 1, "-");
		if (brackets != null) {
			add(magnitude.negate(), brackets.start(), brackets.end());
		}
		else if (dash >= 0 && !Characters.isSpace(this.text.charAt(dash - 1))
				&& isEndOfAmount(Characters.at(this.text, dash + 1))) {
			add(magnitude.negate(), start, dash + 1);
		}
		if (brackets != null && this.text.startsWith("%", brackets.end() - 2)) {
			add(magnitude.negate().movePointLeft(2), brackets.start(), brackets.end());
		}
	}

	private static boolean isEndOfAmount(char next) {
		return next == Characters.NONE || Characters.isSpace(next);
	}

	private @Nullable Span bracketsAround(int start, int end) {
		int opening = markBeside(start - 1, -1, "(");
		int closing = (opening >= 0) ? markBeside(end, 1, ")") : -1;
		return (closing >= 0) ? new Span(opening, closing + 1) : null;
	}

	/**
	 * Returns the index of a mark beside an amount, its currency or its %, or else -1.
	 */
	private int markBeside(int from, int step, String mark) {
		int index = Characters.isSpace(Characters.at(this.text, from)) ? from + step : from;
		index += (Characters.at(this.text, index) == '%') ? step : 0;
		return this.text.startsWith(mark, index) ? index : Currencies.markBeyond(this.folded, from, step, mark);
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
		this.mentions.add(value, start, end, this.sure);
		if (this.percent.region(end, this.text.length()).lookingAt()) {
			this.mentions.add(value.movePointLeft(2), start, this.percent.end(), this.sure);
		}
	}

}
