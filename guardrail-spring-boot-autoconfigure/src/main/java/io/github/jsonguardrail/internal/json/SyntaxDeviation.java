package io.github.jsonguardrail.internal.json;

/**
 * The ways in which models depart from JSON while the end of the value stays clear.
 * {@link Repair} mends a deviation that has one reading. One with several readings always
 * rejects the reply.
 */
public enum SyntaxDeviation {

	CONTROL_CHARACTER(Readings.ONE, "a line break or tab inside a string must be escaped, as \\n or \\t"),

	STRAY_BACKSLASH(Readings.ONE, "a backslash inside a string must be doubled"),

	ESCAPED_APOSTROPHE(Readings.ONE, "an apostrophe must not be escaped"),

	SINGLE_QUOTES(Readings.ONE, "a string must be in double quotes"),

	CURLY_QUOTES(Readings.ONE, "a string must be in straight double quotes, not curly ones"),

	TRIPLE_QUOTES(Readings.ONE, "a string must be in one pair of double quotes, with \\n for each line break"),

	INNER_QUOTES(Readings.ONE, "a quote inside a string must be escaped, as \\\""),

	FULL_WIDTH(Readings.ONE, "commas, colons and brackets must be ASCII, not full-width"),

	MISSING_COMMA(Readings.ONE, "a comma is missing"),

	BARE_KEY(Readings.ONE, "a key must be in double quotes"),

	PYTHON_LITERAL(Readings.ONE, "true, false and null must be written exactly so"),

	TRAILING_COMMA(Readings.ONE, "no comma may follow the last item"),

	COMMENT(Readings.ONE, "JSON has no comments"),

	/** Some backslashes of a string may be escapes, or may be LaTeX or a path. */
	AMBIGUOUS_BACKSLASH(Readings.SEVERAL,
			"in this string, double each literal backslash and write each line break as \\n"),

	/** The backslash may be meant as a character, or as in Markdown or Python. */
	FOREIGN_ESCAPE(Readings.SEVERAL,
			"this string has an escape that JSON lacks; write the character itself, or double a literal backslash"),

	/** The string may end at a quote of another style. */
	MIXED_QUOTES(Readings.SEVERAL, "a string must open and close with a straight double quote, not a curly one"),

	/**
	 * What looks like a comment may be the rest of a string that has an unescaped quote.
	 */
	AMBIGUOUS_COMMENT(Readings.SEVERAL, "JSON has no comments, and a quote inside a string must be escaped"),

	/** The reply may have been escaped or converted as a whole, its strings included. */
	FALSE_SPACE(Readings.SEVERAL, "only plain spaces and real line breaks may stand between tokens"),

	/** The fourth quote may be part of the string, or one too many. */
	FOUR_QUOTES(Readings.SEVERAL, "a string must be in one pair of double quotes, with \\\" for each quote inside it"),

	/** A comment takes a value back, as {@code # it should be: "Oslo"} does. */
	CORRECTING_COMMENT(Readings.SEVERAL, "give the right value itself, and no comment on it"),

	/** A comment may stand for data that was left out. */
	ELISION(Readings.SEVERAL, "write out every item, in place of a comment");

	private final Readings readings;

	private final String advice;

	SyntaxDeviation(Readings readings, String advice) {
		this.readings = readings;
		this.advice = advice;
	}

	public String advice() {
		return this.advice;
	}

	public boolean hasOneReading() {
		return this.readings == Readings.ONE;
	}

	private enum Readings {

		ONE, SEVERAL

	}

}
