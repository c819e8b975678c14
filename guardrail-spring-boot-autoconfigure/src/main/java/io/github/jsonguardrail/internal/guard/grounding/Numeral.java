package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The place of a number in digits within a folded text, as of {@code -$1,250.00} or
 * {@code 1.5e3}. Digits that only a space separates are separate numerals, which
 * {@link DigitGroups} may join.
 *
 * @param start the index of its sign, or else of its digits
 * @param digitsStart the index of its first digit, or of the point in {@code .5}
 * @param digitsEnd the index after its digits and their separators
 * @param end the index after its exponent, or else after its digits
 */
record Numeral(int start, int digitsStart, int digitsEnd, int end) {

	private static final Pattern EXPONENT = Pattern.compile("e(?<sign>[-+])?\\d{1,3}(?![\\p{L}\\d]|[-.,]\\d)");

	/** The most marks of emphasis that stand in a row, as in {@code ***`5`***}. */
	private static final int MAX_MARKUP = 4;

	/** Returns the numerals of a folded text, in their order. */
	static List<Numeral> allIn(MappedText folded, Spellings spellings) {
		String text = folded.text();
		List<Numeral> numerals = new ArrayList<>();
		int index = 0;
		while (index < text.length()) {
			index = Characters.isDigit(text.charAt(index)) ? addRun(folded, index, spellings, numerals) : index + 1;
		}
		return numerals;
	}

	/** Adds the numerals in a run of digits and separators, and returns its end. */
	private static int addRun(MappedText folded, int firstDigit, Spellings spellings, List<Numeral> numerals) {
		String text = folded.text();
		int end = runEnd(text, firstDigit);
		int from = hasLeadingPoint(text, firstDigit) ? firstDigit - 1 : firstDigit;
		String run = text.substring(from, end);
		if (run.indexOf(',') >= 0 && isList(text, from, run, spellings)) {
			int offset = from;
			for (int comma = run.indexOf(','); comma >= 0; comma = run.indexOf(',', comma + 1)) {
				numerals.add(new Numeral(signStart(folded, from), from, offset + comma, offset + comma));
				from = offset + comma + 1;
			}
		}
		Numeral last = new Numeral(signStart(folded, from), from, end, exponentEnd(text, from, end));
		numerals.add(last);
		return last.end();
	}

	/**
	 * Returns whether the commas among some digits separate numbers. They do where no
	 * number is written so, as in {@code 7,19.99,3}, and where the comma could only be a
	 * decimal mark that the locales lack. Without locales, they do in {@code Pen,3,45}
	 * and {@code 1001,1002}.
	 */
	private static boolean isList(String text, int start, String run, Spellings spellings) {
		if (DecimalMark.POINT.reads(run) || !DecimalMark.COMMA.reads(run)) {
			return !DecimalMark.POINT.reads(run);
		}
		if (spellings.prefers(DecimalMark.COMMA) || run.contains(".")) {
			return false;
		}
		int end = start + run.length();
		int comma = run.indexOf(',');
		return spellings.hasLocales() || (comma > 3 && run.length() - comma > 4)
				|| (Characters.at(text, start - 1) == ',' && Characters.isLetter(Characters.at(text, start - 2)))
				|| (Characters.at(text, end) == ',' && Characters.isLetter(Characters.at(text, end + 1)));
	}

	/** Returns the index after the digits at an index, and any separators among them. */
	static int runEnd(String text, int firstDigit) {
		int end = Characters.skipDigits(text, firstDigit);
		while (Characters.isBetweenDigits(text, end)) {
			char separator = text.charAt(end);
			int next = Characters.skipDigits(text, end + 1);
			// An apostrophe groups digits in 1'250, and stands for feet in 5'10.
			boolean groups = separator == '\'' && next - end == 4;
			if (!groups && separator != '.' && separator != ',' && separator != Characters.DECIMAL_POINT) {
				break;
			}
			end = next;
		}
		return end;
	}

	/** A point belongs to the number in {@code take .5 mg}, and not in {@code No.5}. */
	private static boolean hasLeadingPoint(String text, int firstDigit) {
		char before = Characters.at(text, firstDigit - 2);
		return Characters.at(text, firstDigit - 1) == '.' && !Characters.isLetter(before) && !Characters.isDigit(before)
				&& ".)]%".indexOf(before) < 0;
	}

	/** An id such as {@code 4e21} has no exponent, so one needs a sign or a fraction. */
	private static int exponentEnd(String text, int digitsStart, int digitsEnd) {
		if (Characters.at(text, digitsEnd) != 'e') {
			return digitsEnd;
		}
		Matcher exponent = EXPONENT.matcher(text).region(digitsEnd, text.length());
		boolean fraction = Characters.skipDigits(text, digitsStart) < digitsEnd;
		return (exponent.lookingAt() && (fraction || exponent.group("sign") != null)
				&& !Characters.isSpacedLetter(Characters.at(text, digitsStart - 1))) ? exponent.end() : digitsEnd;
	}

	/** Returns the index of the sign before some digits, or else that of the digits. */
	private static int signStart(MappedText folded, int digitsStart) {
		String text = folded.text();
		int next = skipMarkupBack(text, digitsStart - 1);
		int beyond = Currencies.markBeyond(folded, next, -1, "-+");
		int index = (beyond >= 0) ? beyond : next;
		char sign = Characters.at(text, index);
		return ((sign == '-' || sign == '+') && !joinsToTheLeft(text, index)) ? index : digitsStart;
	}

	/** A dash is no sign in {@code A-17}, {@code 10-20} or {@code 5%-10%}. */
	private static boolean joinsToTheLeft(String text, int dash) {
		if (Characters.at(text, dash - 1) == '*' && Characters.isDigit(Characters.at(text, dash - 2))) {
			return false;
		}
		int index = skipMarkupBack(text, dash - 1);
		char before = Characters.at(text, index);
		if (Characters.isCurrency(before) || before == '"' || before == '\'' || Characters.isUnspaced(before)) {
			// These are units in 5€-10€, 5"-7" and 3月-5月. Hiragana are particles, never
			// units.
			return Characters.isDigit(Characters.at(text, index - 1))
					&& Character.UnicodeScript.of(before) != Character.UnicodeScript.HIRAGANA;
		}
		return Characters.isDigit(before) || Characters.isLetter(before) || "-)]%\u00B0".indexOf(before) >= 0;
	}

	private static int skipMarkupBack(String text, int from) {
		int index = from;
		while (from - index < MAX_MARKUP && Characters.isMarkup(Characters.at(text, index))) {
			index--;
		}
		return index;
	}

	/** Returns whether it is digits alone, with no separator or exponent. */
	boolean isWhole(String text) {
		return Characters.skipDigits(text, this.digitsStart) == this.end;
	}

	/**
	 * Returns whether this numeral and the next make a simple fraction, such as
	 * {@code 1/2}, and no part of a date.
	 */
	boolean isNumeratorOf(Numeral next, String text) {
		return this.end - this.digitsStart == 1 && next.end - this.end == 2 && text.charAt(this.end) == '/'
				&& text.charAt(this.digitsStart) < text.charAt(next.start) && Characters.at(text, this.start - 1) != '/'
				&& Characters.at(text, next.end) != '/';
	}

}
