package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;

import io.github.jsonguardrail.internal.guard.grounding.Lexicon.Match;
import io.github.jsonguardrail.internal.guard.grounding.NumberWord.Role;
import org.jspecify.annotations.Nullable;

/**
 * Reads one number that has words in it, such as "two hundred and five", "1.5 million" or
 * {@code 3万5000}. The grammar is the same for every language: an amount is added, and a
 * scale multiplies the smaller terms before it. The number ends where a word does not
 * fit.
 */
final class NumberPhrase {

	/** No number that a person writes has more words. */
	private static final int MAX_WORDS = 40;

	private static final int MAX_SCALE_LENGTH = 16;

	private static final long HUNDRED = 100;

	private final Lexicon<NumberWord> words;

	private final String text;

	/** The terms of the sum, of which the last and smallest is on top. */
	private final Deque<Term> terms = new ArrayDeque<>();

	/** The index after the last word that was read. */
	private int index;

	/** The longest number so far that ends with a word of the text. */
	private @Nullable Reading longest;

	/**
	 * The number as it stood after the last scale. It is the result if the words after
	 * that scale turn out to begin another number.
	 */
	private @Nullable Reading afterScale;

	private NumberPhrase(Lexicon<NumberWord> words, String text, int index) {
		this.words = words;
		this.text = text;
		this.index = index;
	}

	/**
	 * Returns the number whose first word is at an index, or null where there is none.
	 */
	static @Nullable Reading at(Lexicon<NumberWord> words, String text, int start) {
		Match<NumberWord> first = words.longestAt(text, start);
		if (first == null || !(first.meaning().is(Role.AMOUNT) || first.meaning().is(Role.SCALE))) {
			return null;
		}
		return new NumberPhrase(words, text, start).read();
	}

	/** Returns the scale that follows digits, as in "3 million" or "75 USD million". */
	static @Nullable Match<NumberWord> scaleAfter(Lexicon<NumberWord> words, String text, int digitsEnd) {
		int start = Lexicon.skipJoint(text, digitsEnd);
		Match<NumberWord> word = afterAmount(words, text, start);
		if (word == null && Characters.at(text, start + 3) == ' '
				&& Currencies.isCode(text.substring(start, start + 3))) {
			start += 4;
			word = afterAmount(words, text, start);
		}
		if (word == null) {
			return null;
		}
		// One letter that stands apart is a unit, as in "5 m".
		boolean abbreviation = word.meaning().is(Role.ABBREVIATED_SCALE)
				&& (start == digitsEnd || word.end() - start > 1);
		return (abbreviation || word.meaning().is(Role.SCALE)) ? word : null;
	}

	/** After an amount, a scale may be in the plural, as in "45 lakhs". */
	private static @Nullable Match<NumberWord> afterAmount(Lexicon<NumberWord> words, String text, int start) {
		int end = start;
		while (end - start < MAX_SCALE_LENGTH && Characters.isSpacedLetter(Characters.at(text, end))) {
			end++;
		}
		Match<NumberWord> singular = (end > start && text.charAt(end - 1) == 's')
				? words.longestAt(text.substring(start, end - 1), 0) : null;
		return (singular != null && singular.meaning().is(Role.SCALE) && singular.end() == end - 1 - start)
				? new Match<>(singular.meaning(), end) : words.longestAt(text, start);
	}

	/** Returns the number that begins with digits and the scale after them, or null. */
	static @Nullable Reading scaled(Lexicon<NumberWord> words, String text, BigDecimal digits,
			Match<NumberWord> scale) {
		NumberPhrase phrase = new NumberPhrase(words, text, scale.end());
		phrase.terms.push(new Term(digits, 1));
		phrase.multiply(scale);
		return phrase.read();
	}

	private @Nullable Reading read() {
		int count = 0;
		while (count < MAX_WORDS && readNext()) {
			count++;
		}
		return this.longest;
	}

	private boolean readNext() {
		if (Characters.isDigit(Characters.at(this.text, this.index))) {
			return addDigits();
		}
		Match<NumberWord> word = nextWord(this.index);
		if (word == null) {
			return false;
		}
		return switch (word.meaning().role()) {
			case AMOUNT -> addAmount(word);
			case SCALE -> multiply(word);
			case CONNECTOR -> skip(word);
			case POINT -> addFraction(word);
			case ABBREVIATED_SCALE, MINUS -> false;
		};
	}

	private @Nullable Match<NumberWord> nextWord(int from) {
		int start = Lexicon.skipJoint(this.text, from);
		return this.terms.isEmpty() ? this.words.longestAt(this.text, start)
				: afterAmount(this.words, this.text, start);
	}

	/** Adds digits that touch a scale, as in {@code 3万5000}. */
	private boolean addDigits() {
		int end = Numeral.runEnd(this.text, this.index);
		BigDecimal value = DecimalMark.POINT.read(this.text.substring(this.index, end));
		return value != null && !this.terms.isEmpty() && add(new Term(value, 1), end);
	}

	private boolean addAmount(Match<NumberWord> word) {
		long value = word.meaning().value();
		if (value == 0 && !this.terms.isEmpty() && skip(word)) {
			// Chinese writes a zero for the places that are left out, as in 一万零五.
			return true;
		}
		Term last = this.terms.peek();
		if (last != null && this.terms.size() == 1 && last.room() == 1 && isNextIdeographicDigit(word)) {
			this.terms.pop();
			return add(new Term(last.value().movePointRight(1).add(word.meaning().decimal()), 1), word.end());
		}
		return add(new Term(word.meaning().decimal(), roomAfter(value)), word.end());
	}

	/** Ideographs may stand for digits place by place, as in 二〇二六. */
	private boolean isNextIdeographicDigit(Match<NumberWord> word) {
		return word.meaning().value() < 10 && word.end() == this.index + 1
				&& Character.isIdeographic(this.text.charAt(this.index));
	}

	/** A round amount such as "quinientos" can have a smaller one after it. */
	private static long roomAfter(long amount) {
		long room = 1;
		while (amount != 0 && amount % (room * 10) == 0) {
			room *= 10;
		}
		return (room >= HUNDRED) ? room : 1;
	}

	private boolean add(Term term, int end) {
		Term last = this.terms.peek();
		if (last != null && (last.room() == 1 || !last.hasRoomFor(term.value()))) {
			return false;
		}
		this.terms.push(term);
		advanceTo(end);
		return true;
	}

	private boolean multiply(Match<NumberWord> word) {
		long scale = word.meaning().value();
		BigDecimal factor = null;
		while (!this.terms.isEmpty() && this.terms.element().room() < scale) {
			BigDecimal term = this.terms.pop().value();
			factor = (factor != null) ? factor.add(term) : term;
		}
		BigDecimal product = word.meaning().decimal().multiply((factor != null) ? factor : BigDecimal.ONE);
		if (!add(new Term(product, scale), word.end())) {
			// In "one hundred and two hundred", the two belongs to the second number.
			this.longest = (this.afterScale != null) ? this.afterScale : this.longest;
			return false;
		}
		this.afterScale = this.longest;
		return true;
	}

	/** Passes over a word that may stand between a scale and what is added to it. */
	private boolean skip(Match<NumberWord> word) {
		Term last = this.terms.peek();
		if (last == null || last.room() == 1) {
			return false;
		}
		this.index = word.end();
		return true;
	}

	private boolean addFraction(Match<NumberWord> point) {
		StringBuilder digits = new StringBuilder("0.");
		int end = point.end();
		Match<NumberWord> word = nextWord(end);
		while (word != null && word.meaning().is(Role.AMOUNT) && digits.length() < MAX_WORDS) {
			digits.append(word.meaning().value());
			end = word.end();
			word = nextWord(end);
		}
		if (end == point.end() || this.terms.isEmpty()) {
			return false;
		}
		this.terms.push(new Term(new BigDecimal(digits.toString()), 1));
		advanceTo(end);
		return true;
	}

	private void advanceTo(int end) {
		this.index = end;
		if (Characters.isWordBoundary(this.text, end)) {
			this.longest = new Reading(this.terms.stream().map(Term::value).reduce(BigDecimal.ZERO, BigDecimal::add),
					end);
		}
	}

	/**
	 * A number in a text.
	 *
	 * @param value its value
	 * @param end the index after its last word
	 */
	record Reading(BigDecimal value, int end) {
	}

	/**
	 * One term of the sum.
	 *
	 * @param value its value
	 * @param room what the next term must be less than, or 1 where none can follow
	 */
	private record Term(BigDecimal value, long room) {

		boolean hasRoomFor(BigDecimal next) {
			return next.compareTo(BigDecimal.valueOf(this.room)) < 0;
		}

	}

}
