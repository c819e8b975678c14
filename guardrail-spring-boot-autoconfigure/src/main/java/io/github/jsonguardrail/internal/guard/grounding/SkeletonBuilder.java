package io.github.jsonguardrail.internal.guard.grounding;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Rewrites one folded text to its {@link Skeleton}.
 */
final class SkeletonBuilder {

	private static final String SUPERSCRIPTS = "\u2070\u00B9\u00B2\u00B3\u2074\u2075\u2076\u2077\u2078\u2079";

	private static final String SUBSCRIPTS = "\u2080\u2081\u2082\u2083\u2084\u2085\u2086\u2087\u2088\u2089";

	private static final Pattern ADDRESS = Pattern.compile("(?<![\\w.+-])[\\w.+-]++@[\\w.-]*[a-z]");

	/**
	 * An ending that makes another word of "can" or "C", as in "can't", "C#" and "C++".
	 */
	private static final Pattern ENDING = Pattern
		.compile("(?:'t(?<=n't)|#(?<=\\b[a-z]#)|\\+(?<=[a-z]\\+)\\+?+)(?![\\p{L}\\d])");

	private final MappedText folded;

	private final String text;

	private final Spellings spellings;

	private final MappedText.Rewriter characters;

	private final StringBuilder gaps;

	/** The indexes of the characters that continue a word or a number. */
	private final BitSet continuing = new BitSet();

	/** The indexes of the characters that continue an e-mail address. */
	private final BitSet inAddress = new BitSet();

	/** The index in the folded text at which the gap before the next character begins. */
	private int gapStart;

	private String opening = "";

	SkeletonBuilder(MappedText folded, Spellings spellings) {
		this.folded = folded;
		this.text = folded.text();
		this.spellings = spellings;
		this.characters = folded.rewrite();
		this.gaps = new StringBuilder(this.text.length() + 1);
	}

	SkeletonText build() {
		List<Numeral> numerals = Numeral.allIn(this.folded, this.spellings);
		markWords();
		markEndings();
		markNumbers(numerals);
		if (this.text.contains("@")) {
			ADDRESS.matcher(this.text).results().forEach((match) -> this.inAddress.set(match.start() + 1, match.end()));
		}
		int index = 0;
		for (Numeral numeral : numerals) {
			addWords(index, numeral.start());
			addNumeral(numeral);
			index = numeral.end();
		}
		addWords(index, this.text.length());
		this.gaps.append((char) Gaps.EMPTY);
		MappedText rewritten = this.characters.finish();
		return new SkeletonText(new Skeleton(rewritten.text(), this.gaps.toString(), this.opening,
				this.text.substring(this.gapStart).stripTrailing()), rewritten, this.folded, this.spellings);
	}

	/**
	 * {@code Oslo-based} is two words, and {@code INV-2024} is one, since it has a digit.
	 */
	private void markWords() {
		int start = 0;
		boolean hasDigit = false;
		for (int i = 0; i <= this.text.length(); i++) {
			char character = Characters.at(this.text, i);
			if (Characters.isInWord(character) && !beginsIsoTime(i)) {
				hasDigit |= Characters.isDigit(character);
				this.continuing.set(i, isInWord(i - 1));
			}
			else if ((character != '-' && character != '_') || !isInWord(i - 1) || !isInWord(i + 1)) {
				if (hasDigit) {
					this.continuing.set(start + 1, i);
				}
				start = i + 1;
				hasDigit = false;
			}
		}
	}

	private void markEndings() {
		ENDING.matcher(this.text).results().forEach((ending) -> this.continuing.set(ending.start(), ending.end()));
	}

	private boolean isInWord(int index) {
		return Characters.isInWord(Characters.at(this.text, index));
	}

	private boolean beginsIsoTime(int index) {
		return this.text.charAt(index) == 't' && Characters.isBetweenDigits(this.text, index)
				&& Characters.at(this.text, index + 3) == ':';
	}

	private void markNumbers(List<Numeral> numerals) {
		int position = 0;
		while (position < numerals.size()) {
			Numeral first = numerals.get(position);
			DigitGroups groups = DigitGroups.startingAt(position, numerals, this.text);
			boolean fraction = position + 1 < numerals.size()
					&& first.isNumeratorOf(numerals.get(position + 1), this.text);
			position = fraction ? position + 1
					: (groups.hint() != DigitGroups.Hint.DECIMAL_POINT) ? groups.last() : position;
			int end = numerals.get(position++).end();
			this.continuing.set(first.digitsStart() + 1, end);
			if (!first.isWhole(this.text)) {
				// An amount is no id, so it is a word of its own in RM9.00 and 2.5mg.
				this.continuing.clear(first.digitsStart());
				this.continuing.clear(end);
			}
		}
	}

	private void addWords(int from, int to) {
		int index = from;
		while (index < to) {
			char character = this.text.charAt(index);
			if (mayHoldDigits(character)) {
				index = addSymbol(index);
				continue;
			}
			if (!Gaps.holds(character) || (character == '#' && this.continuing.get(index))) {
				add(character, index, index + 1, Gaps.EMPTY);
			}
			index++;
		}
	}

	private static boolean mayHoldDigits(char character) {
		int type = Character.getType(character);
		return type == Character.OTHER_NUMBER || type == Character.OTHER_SYMBOL;
	}

	/**
	 * Spells out a symbol such as {@code ²} or {@code ½}, and returns its end. Its digits
	 * are a number of their own, so {@code m²} equals {@code m2} while {@code 10²}
	 * differs from {@code 102}.
	 */
	private int addSymbol(int start) {
		int end = Math.max(start + 1, Math.max(skip(SUPERSCRIPTS, start), skip(SUBSCRIPTS, start)));
		int gap = Gaps.LOOSE;
		for (char character : Folding.spellOut(this.text.substring(start, end)).toCharArray()) {
			if (Gaps.holds(character)) {
				gap = Gaps.describe(String.valueOf(character), 0, 1);
			}
			else {
				add(character, start, end, gap);
				gap = Gaps.EMPTY;
			}
		}
		return end;
	}

	private int skip(String digits, int from) {
		int index = from;
		while (digits.indexOf(Characters.at(this.text, index)) >= 0) {
			index++;
		}
		return index;
	}

	/**
	 * Adds a numeral with its sign just before its digits, so that {@code -EUR 5} has
	 * {@code EUR} in it, but no {@code 5}.
	 */
	private void addNumeral(Numeral numeral) {
		int digits = numeral.digitsStart();
		boolean signed = numeral.start() < digits;
		if (signed) {
			addWords(numeral.start() + 1, digits);
			int place = (this.gapStart <= numeral.start()) ? numeral.start() : digits;
			add(this.text.charAt(numeral.start()), place, place + 1, Gaps.EMPTY);
			this.continuing.set(digits);
		}
		for (int i = digits; i < numeral.end(); i++) {
			char character = this.text.charAt(i);
			// The point of .5 and the sign of an exponent stand between no two digits.
			if (Characters.isDigit(character) || character == 'e' || !Characters.isBetweenDigits(this.text, i)
					|| i == digits) {
				add(character, i, i + 1, Gaps.EMPTY);
			}
		}
	}

	/**
	 * Adds a character in place of a stretch of the folded text, with further
	 * {@link Gaps} flags for the gap before it.
	 */
	private void add(char character, int from, int to, int bits) {
		if (this.gaps.isEmpty()) {
			this.opening = this.text.substring(0, from).stripLeading();
		}
		boolean afterSymbol = this.gapStart == from && mayHoldDigits(Characters.at(this.text, from - 1));
		this.gaps.append((char) (Gaps.describe(this.text, this.gapStart, from) | bits | (afterSymbol ? Gaps.LOOSE : 0)
				| (this.continuing.get(from) ? Gaps.NO_CUT : 0) | (this.inAddress.get(from) ? Gaps.IN_ADDRESS : 0)));
		this.characters.append(character, from, to);
		this.gapStart = to;
	}

}
