package io.github.jsonguardrail.internal.grounding;

/**
 * Describes what stands between two characters of a {@link Skeleton}: white space,
 * dashes, quotes and Markdown's marks.
 * <p>
 * A description is a set of bits that says which of these four the gap requires of
 * another, and which it allows. The gap in {@code well-known} requires a dash. A hyphen
 * at the end of a line allows one and requires nothing, so it has both readings.
 */
final class Gaps {

	/** The gap between two characters that touch. */
	static final int EMPTY = 0;

	/** Marks a gap at which no match may begin or end. */
	static final int INSIDE_NUMBER = 1 << 8;

	private static final int SPACE = 1;

	private static final int DASH = 1 << 1;

	private static final int QUOTE = 1 << 2;

	private static final int MARKUP = 1 << 3;

	private static final int KINDS = SPACE | DASH | QUOTE | MARKUP;

	/** The allowed kinds are the low bits, and the required ones lie this far above. */
	private static final int REQUIRED_SHIFT = 4;

	/** A gap that allows a space and requires nothing. */
	static final int OPTIONAL_SPACE = SPACE;

	private Gaps() {
	}

	/** Returns the kinds that a folded character can stand for. Most stand for none. */
	static int kindsOf(char character) {
		return switch (character) {
			case ' ', '\n', '\t', Characters.TIGHT_SPACE -> SPACE;
			case '-' -> DASH;
			case '"', '\'', '`' -> QUOTE;
			case '*', '_' -> MARKUP;
			default -> 0;
		};
	}

	/** Describes the gap from one index of a folded text up to another. */
	static int describe(String text, int from, int to) {
		int present = 0;
		int required = 0;
		boolean lineBreak = false;
		for (int i = from; i < to; i++) {
			char character = text.charAt(i);
			present |= kindsOf(character);
			// A backtick may be a quote, or the mark of code.
			required |= (character == '`') ? 0 : kindsOf(character) & (DASH | QUOTE);
			lineBreak |= character == '\n';
		}
		int before = (from > 0) ? text.codePointBefore(from) : Characters.NONE;
		int after = (to < text.length()) ? text.codePointAt(to) : Characters.NONE;
		if (Characters.isLetter(before) && Characters.isLetter(after) && isHyphenation(text, from, to)) {
			return DASH;
		}
		if (!isInWord(before) || !isInWord(after)) {
			return gap(present, required);
		}
		if ((present & MARKUP) != 0 && isLiteralMarkup(text.substring(from, to), before, after)) {
			required |= MARKUP;
		}
		boolean wrapped = lineBreak && (Characters.isUnspaced(before) || Characters.isUnspaced(after));
		return gap(present, (required == 0 && !wrapped) ? present & SPACE : required);
	}

	/** A space beside punctuation means nothing, so punctuation allows one. */
	private static int gap(int present, int required) {
		return present | ((required != 0) ? SPACE : 0) | (required << REQUIRED_SHIFT);
	}

	/** A PDF reader may have made a space of the line break, as in "manu- facturer". */
	private static boolean isHyphenation(String text, int from, int to) {
		return text.charAt(from) == '-' && to - from > 1
				&& text.substring(from + 1, to).chars().allMatch(Characters::isSpace);
	}

	private static boolean isInWord(int character) {
		return Characters.isDigit(character) || Characters.isLetter(character)
				|| Character.getType(character) == Character.OTHER_NUMBER;
	}

	/** The marks in {@code snake_case}, {@code 2*3} and {@code 2 * 3} are no emphasis. */
	private static boolean isLiteralMarkup(String gap, int before, int after) {
		if (gap.chars().allMatch((character) -> character == '_')) {
			return !Characters.isUnspaced(before) && !Characters.isUnspaced(after);
		}
		boolean evenlySpaced = Characters.isSpace(gap.charAt(0)) == Characters.isSpace(gap.charAt(gap.length() - 1));
		return Characters.isDigit(before) && Characters.isDigit(after) && evenlySpaced
				&& gap.strip().chars().allMatch((character) -> character == '*');
	}

	/** Returns the kinds that a gap requires. */
	static int required(int gap) {
		return (gap >> REQUIRED_SHIFT) & KINDS;
	}

	/** Returns whether a gap allows all that another requires. */
	static boolean satisfies(int gap, int other) {
		return (required(other) & ~gap) == 0;
	}

}
