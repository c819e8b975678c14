package io.github.jsonguardrail.internal.guard.grounding;

import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.Set;

/**
 * The classes of characters in a text that has been through {@link Folding}.
 */
final class Characters {

	/** Stands for what lies before a text's start and after its end. */
	static final char NONE = '\0';

	/** Stands for the no-break and thin spaces, with which typesetters group digits. */
	static final char TIGHT_SPACE = '\u00A0';

	/** The Arabic decimal separator, which unlike a full stop never groups digits. */
	static final char DECIMAL_POINT = '\u066B';

	private static final char FIRST_UNSPACED = '\u0E00';

	private static final char PROLONGED_SOUND_MARK = '\u30FC';

	/** The scripts in which a line may break, and a word begin, at any character. */
	private static final Set<UnicodeScript> UNSPACED = EnumSet.of(UnicodeScript.HAN, UnicodeScript.HIRAGANA,
			UnicodeScript.KATAKANA, UnicodeScript.HANGUL, UnicodeScript.THAI, UnicodeScript.LAO, UnicodeScript.KHMER,
			UnicodeScript.MYANMAR);

	private Characters() {
	}

	/** Returns the character at an index, or {@link #NONE} outside the text. */
	static char at(String text, int index) {
		return (index >= 0 && index < text.length()) ? text.charAt(index) : NONE;
	}

	static boolean isDigit(int character) {
		return character >= '0' && character <= '9';
	}

	static boolean isBetweenDigits(String text, int index) {
		return isDigit(at(text, index - 1)) && isDigit(at(text, index + 1));
	}

	/** Returns the first index, from the given one on, that holds no digit. */
	static int skipDigits(String text, int from) {
		int index = from;
		while (isDigit(at(text, index))) {
			index++;
		}
		return index;
	}

	static boolean isSpace(int character) {
		return character == ' ' || character == '\n' || character == '\t' || character == TIGHT_SPACE;
	}

	/** Returns whether Markdown marks emphasis or code with a character. */
	static boolean isMarkup(int character) {
		return character == '*' || character == '_' || character == '`';
	}

	static boolean isCurrency(int character) {
		return Character.getType(character) == Character.CURRENCY_SYMBOL;
	}

	/** Returns whether a character is a letter, or an accent or vowel sign on one. */
	static boolean isLetter(int character) {
		return Character.isAlphabetic(character) || isCombining(character);
	}

	static boolean isCombining(int character) {
		int type = Character.getType(character);
		return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK
				|| type == Character.ENCLOSING_MARK;
	}

	/** Returns whether a character is of a script that needs no spaces, as Chinese. */
	static boolean isUnspaced(int character) {
		return character >= FIRST_UNSPACED
				&& (character == PROLONGED_SOUND_MARK || UNSPACED.contains(UnicodeScript.of(character)));
	}

	/** Returns whether a character is a letter of a script that has spaces. */
	static boolean isSpacedLetter(int character) {
		return isLetter(character) && !isUnspaced(character);
	}

	/**
	 * Returns whether a character is a digit, a letter of a script that has letter case,
	 * or an accent of such a script. Only their words are matched whole, since Korean and
	 * Arabic attach particles to theirs.
	 */
	static boolean isInWord(int character) {
		return isDigit(character) || Character.isLowerCase(character) || Character.isUpperCase(character)
				|| (character >= 0x300 && character <= 0x36F);
	}

	/** Returns whether a word may begin or end before an index. */
	static boolean isWordBoundary(String text, int index) {
		char before = at(text, index - 1);
		char after = at(text, index);
		return !(isSpacedLetter(before) && isSpacedLetter(after)) && !(isDigit(before) && isDigit(after));
	}

}
