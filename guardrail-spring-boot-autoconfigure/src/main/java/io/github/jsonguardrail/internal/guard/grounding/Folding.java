package io.github.jsonguardrail.internal.guard.grounding;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Rewrites each character to one plain form: Unicode's compatibility form in lower case,
 * an ASCII digit, or one of a few spaces, quotes and dashes. Invisible characters are
 * dropped.
 * <p>
 * A symbol with a digit in it stays as it is, since {@code 10²} must not become
 * {@code 102}.
 */
final class Folding {

	private static final String APOSTROPHES = "'\u00B4\u02BC\u2018\u2019\u201A\u201B\u2032";

	private static final String QUOTES = "\"\u201E\u2033\u300C\u300D\u300E\u300F\u301D\u301E";

	private static final String LINE_BREAKS = "\n\r\u000B\f\u0085\u2028\u2029";

	private static final String TIGHT_SPACES = "\u00A0\u2007\u2009\u202F";

	private static final char SOFT_HYPHEN = '\u00AD';

	private static final char EM_DASH = '\u2014';

	private static final char FULL_WIDTH_COMMA = '\uFF0C';

	private static final char FIRST_COMBINING = '\u0300';

	/** Normalising takes quadratic time in the number of accents on one letter. */
	private static final int MAX_CLUSTER_LENGTH = 32;

	private static final List<String> ASCII = IntStream.range(0, 128).mapToObj(Folding::foldAlone).toList();

	private final String text;

	private final MappedText.Rewriter folded;

	/** The other characters that this text has had so far, since normalising is slow. */
	private final Map<Integer, String> known = new HashMap<>();

	private Folding(MappedText source) {
		this.text = source.text();
		this.folded = source.rewrite();
	}

	static String fold(String text) {
		return fold(MappedText.of(text)).text();
	}

	static MappedText fold(MappedText source) {
		return new Folding(source).foldAll();
	}

	private MappedText foldAll() {
		int index = 0;
		while (index < this.text.length()) {
			int end = clusterEnd(this.text, index);
			if (end == index + 1) {
				this.folded.append(foldInContext(index), index, end);
			}
			else {
				appendCluster(index, end);
			}
			index = end;
		}
		return this.folded.finish();
	}

	/** Returns the index after a character and all that combines with it. */
	private static int clusterEnd(String text, int start) {
		int end = start + Character.charCount(text.codePointAt(start));
		while (end < text.length() && end - start < MAX_CLUSTER_LENGTH && combines(text.codePointAt(end))) {
			end += Character.charCount(text.codePointAt(end));
		}
		return end;
	}

	private static boolean combines(int codePoint) {
		boolean hangulVowelOrFinal = codePoint >= 0x1160 && codePoint <= 0x11FF;
		boolean halfWidthVoicing = codePoint == 0xFF9E || codePoint == 0xFF9F;
		return codePoint >= FIRST_COMBINING
				&& (hangulVowelOrFinal || halfWidthVoicing || Characters.isCombining(codePoint));
	}

	private void appendCluster(int start, int end) {
		String cluster = this.text.substring(start, end);
		if (Character.isLetter(cluster.codePointAt(0)) && !Normalizer.isNormalized(cluster, Normalizer.Form.NFKC)) {
			this.folded.append(foldEach(compatible(cluster)), start, end);
			return;
		}
		int index = start;
		while (index < end) {
			int codePoint = this.text.codePointAt(index);
			int next = index + Character.charCount(codePoint);
			this.folded.append(lookUp(codePoint), index, next);
			index = next;
		}
	}

	private String foldInContext(int index) {
		char character = this.text.charAt(index);
		if (character == SOFT_HYPHEN && LINE_BREAKS.indexOf(Characters.at(this.text, index + 1)) >= 0) {
			return "-";
		}
		if (character == EM_DASH && Character.isLetterOrDigit(Characters.at(this.text, index - 1))) {
			// Unlike a hyphen, it joins no words.
			return "--";
		}
		// Chinese puts no space after a comma, so one between digits mostly ends a
		// clause.
		return (character == FULL_WIDTH_COMMA && !isBeforeThreeDigits(this.text, index)) ? ", " : lookUp(character);
	}

	private static boolean isBeforeThreeDigits(String text, int index) {
		int digits = 0;
		while (digits <= 3 && Character.isDigit(Characters.at(text, index + 1 + digits))) {
			digits++;
		}
		return digits == 3;
	}

	private String lookUp(int codePoint) {
		return (codePoint < ASCII.size()) ? ASCII.get(codePoint)
				: this.known.computeIfAbsent(codePoint, Folding::foldAlone);
	}

	private static String foldAlone(int codePoint) {
		String self = Character.toString(codePoint);
		String plain = compatible(self);
		// The compatibility form of a no-break space or an acute accent is a space.
		boolean keepsItsForm = (TIGHT_SPACES + APOSTROPHES).contains(self)
				|| (!Character.isDigit(codePoint) && plain.chars().anyMatch(Characters::isDigit));
		return foldEach(keepsItsForm ? self : plain);
	}

	/**
	 * Returns the folded form of the symbols that folding keeps, as 1/2 for {@code ½}.
	 */
	static String spellOut(String symbols) {
		return foldEach(compatible(symbols));
	}

	private static String compatible(String text) {
		return Normalizer.normalize(text, Normalizer.Form.NFKC);
	}

	private static String foldEach(String compatible) {
		StringBuilder folded = new StringBuilder();
		compatible.codePoints().filter(Folding::isVisible).map(Folding::plainForm).forEach(folded::appendCodePoint);
		// The capital of a sharp s is two letters.
		return folded.toString().replace("\u00DF", "ss");
	}

	private static boolean isVisible(int codePoint) {
		boolean variationSelector = (codePoint >= 0xFE00 && codePoint <= 0xFE0F)
				|| (codePoint >= 0xE0100 && codePoint <= 0xE01EF);
		return !variationSelector && Character.getType(codePoint) != Character.FORMAT;
	}

	private static int plainForm(int codePoint) {
		if (isWhiteSpace(codePoint)) {
			return plainSpace(codePoint);
		}
		if (APOSTROPHES.indexOf(codePoint) >= 0) {
			return '\'';
		}
		return switch (Character.getType(codePoint)) {
			case Character.DECIMAL_DIGIT_NUMBER -> '0' + Character.digit(codePoint, 10);
			case Character.DASH_PUNCTUATION -> '-';
			case Character.INITIAL_QUOTE_PUNCTUATION, Character.FINAL_QUOTE_PUNCTUATION -> '"';
			default -> switch (codePoint) {
				case '\u2212' -> '-'; // minus sign
				case '\u2044' -> '/'; // fraction slash
				case '\u066C' -> '\''; // Arabic thousands separator
				default ->
					(QUOTES.indexOf(codePoint) >= 0) ? '"' : Character.toLowerCase(Character.toUpperCase(codePoint));
			};
		};
	}

	static boolean isWhiteSpace(int codePoint) {
		return Character.isWhitespace(codePoint) || Character.isSpaceChar(codePoint) || codePoint == '\u0085';
	}

	private static int plainSpace(int codePoint) {
		if (LINE_BREAKS.indexOf(codePoint) >= 0) {
			return '\n';
		}
		if (TIGHT_SPACES.indexOf(codePoint) >= 0) {
			return Characters.TIGHT_SPACE;
		}
		return (codePoint == ' ') ? ' ' : '\t';
	}

}
