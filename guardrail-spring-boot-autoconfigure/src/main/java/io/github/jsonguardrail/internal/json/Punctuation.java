package io.github.jsonguardrail.internal.json;

/**
 * The marks that do the job of a colon or a full stop in the scripts that models write.
 */
public final class Punctuation {

	/**
	 * The colons other than ASCII's: full-width, small, vertical, Ethiopic, Khmer,
	 * Mongolian, and two lookalikes.
	 */
	public static final String OTHER_COLONS = "：﹕︓፥፦៖᠄꞉∶";

	/**
	 * The full stops other than ASCII's: those of East Asia, the dandas of India, and
	 * those of Urdu, Armenian, Ethiopic, Khmer, Burmese, Tibetan, Mongolian, Syriac,
	 * Canadian syllabics, Lisu, Vai and Ol Chiki.
	 */
	public static final String OTHER_FULL_STOPS = "。．｡﹒︒।॥\u06D4։።។။།᠃\u0702᙮꓿꘎᱾";

	private Punctuation() {
	}

	public static boolean isColon(char c) {
		return c == ':' || (c > '~' && OTHER_COLONS.indexOf(c) >= 0);
	}

	public static boolean isFullStop(char c) {
		return c == '.' || (c > '~' && OTHER_FULL_STOPS.indexOf(c) >= 0);
	}

}
