package io.github.jsonguardrail.internal.guard.examples;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/**
 * Splits a text into the words by which examples are ranked: runs of letters and digits,
 * in lower case. In a script without spaces, each two neighbouring characters are a word.
 */
final class Words {

	/** Korean has spaces, but attaches its particles to the word before them. */
	private static final Set<UnicodeScript> WITHOUT_SPACES = EnumSet.of(UnicodeScript.HAN, UnicodeScript.HIRAGANA,
			UnicodeScript.KATAKANA, UnicodeScript.HANGUL, UnicodeScript.THAI, UnicodeScript.LAO, UnicodeScript.KHMER,
			UnicodeScript.MYANMAR, UnicodeScript.TIBETAN);

	private Words() {
	}

	/** Returns each word once, in the order of the text. */
	static Set<String> of(String text) {
		int[] characters = Normalizer.normalize(text, Normalizer.Form.NFKC)
			.toLowerCase(Locale.ROOT)
			.codePoints()
			.toArray();
		Set<String> words = new LinkedHashSet<>();
		int start = 0;
		while (start < characters.length) {
			Kind kind = kindOf(characters[start], Kind.SEPARATOR);
			int end = start + 1;
			while (end < characters.length && kindOf(characters[end], kind) == kind) {
				end++;
			}
			if (kind != Kind.SEPARATOR) {
				int width = (kind == Kind.UNSPACED) ? Math.min(2, end - start) : end - start;
				for (int i = start; i + width <= end; i++) {
					words.add(new String(characters, i, width));
				}
			}
			start = end;
		}
		return words;
	}

	private static Kind kindOf(int character, Kind previous) {
		return switch (Character.getType(character)) {
			// An accent, a vowel sign or the long vowel mark of Japanese.
			case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK, Character.MODIFIER_LETTER -> previous;
			case Character.OTHER_LETTER ->
				WITHOUT_SPACES.contains(UnicodeScript.of(character)) ? Kind.UNSPACED : Kind.SPACED;
			default -> Character.isLetterOrDigit(character) ? Kind.SPACED : Kind.SEPARATOR;
		};
	}

	private enum Kind {

		SEPARATOR, SPACED, UNSPACED

	}

}
