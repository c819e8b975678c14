package io.github.jsonguardrail.internal.guard.grounding;

/**
 * Describes the spaces and punctuation between two characters of a {@link Skeleton}. They
 * matter only between two digits, and within an e-mail address.
 * <p>
 * A description has the gap's first mark in its low bits, and flags above them.
 */
final class Gaps {

	/** The gap between two characters that touch. */
	static final int EMPTY = 0;

	/** Marks a gap that has a space, or several marks. */
	static final int LOOSE = 1 << 7;

	/** Marks a gap within a word or a number, at which no match may begin or end. */
	static final int NO_CUT = 1 << 8;

	/** Marks a gap within an e-mail address. */
	static final int IN_ADDRESS = 1 << 9;

	private static final int MARK = LOOSE - 1;

	private Gaps() {
	}

	/** Returns whether a folded character belongs in a gap. */
	static boolean holds(char character) {
		return switch (Character.getType(character)) {
			case Character.DASH_PUNCTUATION, Character.START_PUNCTUATION, Character.END_PUNCTUATION,
					Character.CONNECTOR_PUNCTUATION ->
				true;
			// These stand for words.
			case Character.OTHER_PUNCTUATION -> "%\u2030&@".indexOf(character) < 0;
			default -> Characters.isSpace(character) || character == '`' || character == '|';
		};
	}

	/** Describes the gap from one index of a folded text up to another. */
	static int describe(String text, int from, int to) {
		for (int i = from; i < to; i++) {
			char mark = text.charAt(i);
			if (!Characters.isSpace(mark)) {
				int ascii = (mark == Characters.DECIMAL_POINT) ? '.' : Math.min(mark, MARK);
				// The comma in "Lot 3,81200" is neither a decimal nor a grouping one.
				boolean endsNumber = mark == ',' && Characters.skipDigits(text, to) - to > 3;
				return ascii | ((to - from > 1 || endsNumber) ? LOOSE : 0);
			}
		}
		return (from < to) ? LOOSE : EMPTY;
	}

	/**
	 * Returns whether two gaps say the same. {@code 1 - 2} is {@code 1-2}, but
	 * {@code 1, 250} is not {@code 1,250}.
	 */
	static boolean agree(int one, int other) {
		int mark = one & MARK;
		if (((one | other) & LOOSE) == 0) {
			return mark == (other & MARK);
		}
		return (one & other & LOOSE) != 0 || (mark == (other & MARK) && "-/*:".indexOf(mark) >= 0);
	}

	/** Returns whether an account or phone number may have this gap among its digits. */
	static boolean mayGroupDigits(int gap) {
		return "\0-()".indexOf(gap & MARK) >= 0;
	}

}
