package io.github.jsonguardrail.internal.guard.grounding;

import java.util.Comparator;

/**
 * The form in which a quotation is compared with the input. It is the folded text without
 * its spaces and punctuation, which are kept apart as {@link Gaps}.
 *
 * @param characters the characters that count
 * @param gaps the gap before each character, and the one after the last
 * @param opening the punctuation before the first character
 * @param closing the punctuation after the last
 */
record Skeleton(String characters, String gaps, String opening, String closing) implements Comparable<Skeleton> {

	/**
	 * This many digits in a row are an account or phone number, however they are grouped.
	 */
	private static final int ACCOUNT_DIGITS = 9;

	private static final Comparator<Skeleton> ORDER = Comparator.comparing(Skeleton::characters)
		.thenComparing(Skeleton::gaps)
		.thenComparing(Skeleton::opening)
		.thenComparing(Skeleton::closing);

	static Skeleton of(MappedText quotation, Spellings spellings) {
		return new SkeletonBuilder(SourceText.normalise(quotation), spellings).build().skeleton();
	}

	/**
	 * Being comparable keeps a hash map fast where many quotations have the same hash
	 * code.
	 */
	@Override
	public int compareTo(Skeleton other) {
		return ORDER.compare(this, other);
	}

	int length() {
		return this.characters.length();
	}

	/** Returns whether a match may begin or end before a character. */
	boolean mayCutAt(int index) {
		return !has(index, Gaps.NO_CUT);
	}

	/**
	 * Returns whether a quotation whose characters occur at an index says the same as
	 * this text does there.
	 */
	boolean hasGapsOf(Skeleton quotation, int start) {
		int length = quotation.length();
		if (!mayCutAt(start) || !mayCutAt(start + length)
				|| (quotation.has(1, Gaps.IN_ADDRESS) && has(start, Gaps.IN_ADDRESS))
				|| (quotation.has(length - 1, Gaps.IN_ADDRESS) && has(start + length, Gaps.IN_ADDRESS))) {
			return false;
		}
		int digitsStart = 0;
		for (int i = 1; i < length; i++) {
			boolean inNumber = Characters.isDigit(quotation.characters.charAt(i - 1))
					&& Characters.isDigit(quotation.characters.charAt(i));
			digitsStart = inNumber ? digitsStart : i;
			int own = this.gaps.charAt(start + i);
			int quoted = quotation.gaps.charAt(i);
			if ((inNumber || quotation.has(i, Gaps.IN_ADDRESS)) && !Gaps.agree(own, quoted) && !(inNumber
					&& Gaps.mayGroupDigits(own) && Gaps.mayGroupDigits(quoted) && quotation.isAccountAt(digitsStart))) {
				return false;
			}
		}
		return true;
	}

	private boolean isAccountAt(int start) {
		for (int i = start + 1; i < start + ACCOUNT_DIGITS; i++) {
			if (!Characters.isDigit(Characters.at(this.characters, i)) || !Gaps.mayGroupDigits(this.gaps.charAt(i))) {
				return false;
			}
		}
		return true;
	}

	private boolean has(int gap, int flag) {
		return (this.gaps.charAt(gap) & flag) != 0;
	}

}
