package io.github.jsonguardrail.internal.guard.grounding;

import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time in a folded text, such as {@code 14:30}, {@code 2.30 pm} or {@code 14h}.
 *
 * @param start the index of its first digit
 * @param end the index after it
 * @param time the time
 * @param unmistakable whether it can only be a time. {@code 14.30} may be an amount, and
 * {@code 14h} a duration.
 * @param offset whether it is a zone's offset, as in {@code GMT-05:00}, and so no time of
 * day
 */
record ClockTime(int start, int end, LocalTime time, boolean unmistakable, boolean offset) {

	/** The words for "hour" and "afternoon" in Japanese, Chinese and Korean. */
	private static final String HOUR = "\u6642\u65F6\u70B9\uC2DC";

	private static final List<String> AFTERNOON = List.of("\u5348\u5F8C", "\u4E0B\u5348", "\uC624\uD6C4 ");

	private static final String MINUTES = "(?<mark>[:.]|\\h?[h" + HOUR + "]\\h?|\\huhr\\h)(?<minute>[0-5]\\d)"
			+ "(?:[:.](?<second>[0-5]\\d)(?:\\.\\d+)?)?(?!\\.?\\d)";

	private static final String UNIT = "\\h?(?<unit>[ap]\\.?\\h?m\\b|uhr\\b|h\\b|o'clock|[" + HOUR + "])";

	/**
	 * The end of a range such as {@code 2:30-4pm}, whose "pm" may hold for its start too.
	 */
	private static final String RANGE = "(?=(?:-|\\hto\\h|(?<=[:.]\\d\\d)\\h-\\h)(?<until>1[0-2]|0?\\d)(?:[:.][0-5]\\d)?"
			+ "\\h?(?<half>[ap])\\.?m\\b)";

	private static final Pattern TIME = Pattern
		.compile("(?<hour>2[0-3]|[01]?\\d)(?:" + MINUTES + ")?(?:" + UNIT + "|" + RANGE + ")?");

	/**
	 * A dash is an offset's sign after a zone or a timestamp, and otherwise makes a
	 * range.
	 */
	private static final Pattern BEFORE_OFFSET = Pattern
		.compile("(?:\\+|(?:gmt|utc|\\dt\\d\\d:\\d\\d|:\\d\\d:\\d\\d(?:\\.\\d{1,9})?)\\h?-)\\z");

	private static final int MAX_BEFORE_OFFSET = 20;

	/** In German, "5 am Montag" is five on Monday. */
	private static final Pattern GERMAN_AM = Pattern.compile("[\\d.]+\\ham\\h[\\p{L}\\d]");

	/** Returns the times of a text, in their order. */
	static List<ClockTime> allIn(String text) {
		List<ClockTime> times = new ArrayList<>();
		Matcher match = TIME.matcher(text);
		int index = 0;
		while (index < text.length()) {
			if (!Characters.isDigit(text.charAt(index))) {
				index++;
			}
			else if (match.region(index, text.length()).lookingAt() && isTime(text, match)) {
				times.add(of(text, match));
				index = match.end();
			}
			else {
				index = skipNumber(text, index);
			}
		}
		return times;
	}

	/** Digits alone are no time, and nor is an amount such as {@code $12.50}. */
	private static boolean isTime(String text, Matcher match) {
		if (match.group("unit") != null || match.group("half") != null) {
			return true;
		}
		return ".".equals(match.group("mark"))
				? !isCurrencyAt(text, match.start() - 1, -1) && !isCurrencyAt(text, match.end(), 1)
				: match.group("mark") != null;
	}

	private static boolean isCurrencyAt(String text, int index, int step) {
		return Characters.isCurrency(Characters.at(text, (Characters.at(text, index) == ' ') ? index + step : index));
	}

	/** No time begins within {@code 1,210.30}. */
	private static int skipNumber(String text, int start) {
		int end = Characters.skipDigits(text, start);
		return (Characters.at(text, end) == '.') ? Characters.skipDigits(text, end + 1) : end;
	}

	private static ClockTime of(String text, Matcher match) {
		LocalTime time = LocalTime.of(hourOf(text, match), number(match, "minute"), number(match, "second"));
		boolean offset = match.group("second") == null && BEFORE_OFFSET.matcher(text)
			.region(Math.max(match.start() - MAX_BEFORE_OFFSET, 0), match.start())
			.find();
		return new ClockTime(match.start(), match.end(), time, isUnmistakable(text, match), offset);
	}

	/** Returns the hour from 0 to 23. */
	private static int hourOf(String text, Matcher match) {
		int hour = number(match, "hour");
		// The range 11-1pm begins in the morning.
		boolean sharesHalf = match.group("half") != null && hour % 12 <= number(match, "until") % 12;
		String unit = Objects.requireNonNullElse(match.group(sharesHalf ? "half" : "unit"), "");
		boolean afternoon = unit.startsWith("p")
				|| AFTERNOON.stream().anyMatch((word) -> text.startsWith(word, match.start() - word.length()));
		return (hour <= 12 && (afternoon || unit.startsWith("a"))) ? hour % 12 + (afternoon ? 12 : 0) : hour;
	}

	private static boolean isUnmistakable(String text, Matcher match) {
		if (match.group("minute") != null && !".".equals(match.group("mark"))) {
			return true;
		}
		String unit = match.group("unit");
		if (unit == null) {
			return match.group("half") != null;
		}
		// A unit of one letter, as in 7h, is that of a duration too.
		return unit.length() > 1 && !GERMAN_AM.matcher(text).region(match.start(), text.length()).lookingAt();
	}

	private static int number(Matcher match, String group) {
		return Integer.parseInt(Objects.requireNonNullElse(match.group(group), "0"));
	}

}
