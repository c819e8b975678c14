package io.github.jsonguardrail.internal.guard.grounding;

import java.util.List;

/**
 * Numerals that may be one number whose digits are grouped with spaces, as in
 * {@code 1 250,00}. The same characters may also be cells of a table, as in
 * {@code Chair 2 250.00}.
 *
 * @param last the position of the last group in the list of numerals
 * @param hint what speaks for one number or for several
 */
record DigitGroups(int last, Hint hint) {

	/** Returns the groups that begin with a numeral, which may be that one alone. */
	static DigitGroups startingAt(int first, List<Numeral> numerals, String text) {
		int last = first;
		boolean certain = false;
		if (canLead(numerals.get(first), text)) {
			while (last + 1 < numerals.size() && continues(numerals.get(last), numerals.get(last + 1), text)) {
				int space = numerals.get(last++).end();
				certain |= text.charAt(space) == Characters.TIGHT_SPACE || text.charAt(space + 1) == '0';
			}
		}
		if (certain) {
			return new DigitGroups(last, Hint.CERTAIN);
		}
		if (last == first || endsIdOrTime(numerals.get(first), text)) {
			return new DigitGroups(first, Hint.CERTAIN);
		}
		Numeral end = numerals.get(last);
		return new DigitGroups(last, end.isWhole(text) ? Hint.NONE
				: (text.charAt(end.start() + 3) == ',') ? Hint.DECIMAL_COMMA : Hint.DECIMAL_POINT);
	}

	private static boolean canLead(Numeral numeral, String text) {
		return numeral.end() - numeral.digitsStart() <= 3 && text.charAt(numeral.digitsStart()) != '0';
	}

	/**
	 * Returns whether a numeral ends an id or a time, as the 17 in {@code A-17 250} does,
	 * and so leads no groups.
	 */
	private static boolean endsIdOrTime(Numeral numeral, String text) {
		char before = Characters.at(text, numeral.start() - 1);
		return Characters.isSpacedLetter(before)
				|| ("-/:".indexOf(before) >= 0 && Character.isLetterOrDigit(Characters.at(text, numeral.start() - 2)));
	}

	private static boolean continues(Numeral group, Numeral next, String text) {
		char between = text.charAt(group.end());
		return (between == ' ' || between == Characters.TIGHT_SPACE) && next.digitsStart() == group.end() + 1
				&& group.isWhole(text) && Characters.skipDigits(text, next.digitsStart()) - next.digitsStart() == 3;
	}

	/** What the spelling says about whether the groups are one number. */
	enum Hint {

		/** A no-break space, or a group such as {@code 000}, shows that they are. */
		CERTAIN,

		/** They end as {@code 1 250,00} does, which is how such numbers are written. */
		DECIMAL_COMMA,

		/** They end as {@code 2 250.00} does, which more often is two numbers. */
		DECIMAL_POINT,

		/** They have no fraction, as in {@code 2 250}. */
		NONE

	}

}
