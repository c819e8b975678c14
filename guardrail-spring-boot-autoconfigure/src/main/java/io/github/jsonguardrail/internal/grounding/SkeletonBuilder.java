package io.github.jsonguardrail.internal.grounding;

import java.util.List;

/**
 * Rewrites one folded text to its {@link Skeleton}.
 */
final class SkeletonBuilder {

	private static final String SUPERSCRIPTS = "\u2070\u00B9\u00B2\u00B3\u2074\u2075\u2076\u2077\u2078\u2079";

	private static final String SUBSCRIPTS = "\u2080\u2081\u2082\u2083\u2084\u2085\u2086\u2087\u2088\u2089";

	private final MappedText folded;

	private final String text;

	private final MappedText.Rewriter characters;

	private final StringBuilder gaps;

	/** The index in the folded text at which the gap before the next character begins. */
	private int gapStart;

	SkeletonBuilder(MappedText folded) {
		this.folded = folded;
		this.text = folded.text();
		this.characters = folded.rewrite();
		this.gaps = new StringBuilder(this.text.length() + 1);
	}

	SkeletonText build() {
		List<Numeral> numerals = Numeral.allIn(this.text);
		int index = 0;
		int position = 0;
		while (position < numerals.size()) {
			addWords(index, numerals.get(position).start());
			int last = addNumber(numerals, position);
			index = numerals.get(last).end();
			position = last + 1;
		}
		addWords(index, this.text.length());
		this.gaps.append((char) gapBefore(this.text.length()));
		MappedText rewritten = this.characters.finish();
		return new SkeletonText(new Skeleton(rewritten.text(), this.gaps.toString()), rewritten, this.folded);
	}

	private void addWords(int from, int to) {
		int index = from;
		while (index < to) {
			char character = this.text.charAt(index);
			if (mayHoldDigits(character)) {
				index = addSymbol(index);
				continue;
			}
			if (Gaps.kindsOf(character) == 0) {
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
		String spelled = Folding.spellOut(this.text.substring(start, end));
		// A whole number may touch the fraction in 1½, and needs a space in 1 1/2.
		int gap = spelled.contains("/") ? Gaps.OPTIONAL_SPACE : Gaps.EMPTY;
		for (int i = 0; i <= spelled.length(); i++) {
			if (Characters.isDigit(Characters.at(spelled, i - 1)) != Characters.isDigit(Characters.at(spelled, i))) {
				add(Skeleton.NUMBER_EDGE, start, end, gap);
			}
			if (i < spelled.length()) {
				add(spelled.charAt(i), start, end, Gaps.EMPTY);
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
	 * Adds a numeral with those that belong to it, and returns the position of the last.
	 * Each has its own edges, because a quotation may have other spaces between them.
	 */
	private int addNumber(List<Numeral> numerals, int first) {
		Numeral numeral = numerals.get(first);
		addNumeral(numeral, Gaps.EMPTY);
		if (first + 1 < numerals.size() && numeral.isNumeratorOf(numerals.get(first + 1), this.text)) {
			add('/', numeral.end(), numeral.end() + 1, Gaps.INSIDE_NUMBER);
			addNumeral(numerals.get(first + 1), Gaps.INSIDE_NUMBER);
			return first + 1;
		}
		DigitGroups groups = DigitGroups.startingAt(first, numerals, this.text);
		for (int position = first + 1; position <= groups.last(); position++) {
			addNumeral(numerals.get(position),
					(groups.hint() == DigitGroups.Hint.DECIMAL_POINT) ? Gaps.EMPTY : Gaps.INSIDE_NUMBER);
		}
		return groups.last();
	}

	private void addNumeral(Numeral numeral, int gap) {
		add(Skeleton.NUMBER_EDGE, numeral.start(), numeral.start() + 1, gap);
		for (int i = numeral.start(); i < numeral.end(); i++) {
			char character = this.text.charAt(i);
			if (character == '-' || Gaps.kindsOf(character) == 0) {
				add((character == Characters.DECIMAL_POINT) ? '.' : character, i, i + 1, Gaps.INSIDE_NUMBER);
			}
		}
		add(Skeleton.NUMBER_EDGE, numeral.end() - 1, numeral.end(), Gaps.INSIDE_NUMBER);
	}

	/**
	 * Adds a character that stands for a stretch, with more bits for the gap before it.
	 */
	private void add(char character, int from, int to, int gap) {
		this.gaps.append((char) (gapBefore(from) | gap));
		this.characters.append(character, from, to);
		this.gapStart = to;
	}

	private int gapBefore(int index) {
		return (this.gapStart < index) ? Gaps.describe(this.text, this.gapStart, index) : Gaps.EMPTY;
	}

}
