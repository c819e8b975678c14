package io.github.jsonguardrail.internal.guard.grounding;

import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time of day in a folded text, such as {@code 14:30}, {@code 2.30 pm} or {@code 14h}.
 *
 * @param start the index of its first digit
 * @param end the index after it
 * @param time the time
 * @param unmistakable whether it can be nothing else, as {@code 14.30} and {@code 14h}
 * can
 */
record ClockTime(int start, int end, LocalTime time, boolean unmistakable) {

	/** The words for "hour" and "afternoon" in Japanese, Chinese and Korean. */
	private static final String HOUR = "\u6642\u65F6\u70B9\uC2DC";

	private static final List<String> AFTERNOON = List.of("\u5348\u5F8C", "\u4E0B\u5348", "\uC624\uD6C4 ");

	private static final Pattern TIME = Pattern.compile("(?<hour>2[0-3]|[01]?\\d)" + "(?:(?<mark>[:.]|\\h?[h" + HOUR
			+ "]\\h?)(?<minute>[0-5]\\d)" + "(?:[:.](?<second>[0-5]\\d)(?:\\.\\d+)?)?(?!\\.?\\d))?"
			+ "(?:\\h?(?<unit>[ap]\\.?\\h?m\\b|uhr\\b|h\\b|o'clock|[" + HOUR + "]))?");

	/** Returns the times of a text, in their order. */
	static List<ClockTime> allIn(String text) {
		List<ClockTime> times = new ArrayList<>();
		Matcher match = TIME.matcher(text);
		int index = 0;
		while (index < text.length()) {
			if (Characters.isDigit(text.charAt(index)) && match.region(index, text.length()).lookingAt()
					&& (match.group("mark") != null || match.group("unit") != null)) {
				times.add(of(text, match));
				index = match.end();
			}
			else {
				index = Characters.isDigit(text.charAt(index)) ? skipNumber(text, index) : index + 1;
			}
		}
		return times;
	}

	/** No time begins within {@code 1,210.30}. */
	private static int skipNumber(String text, int start) {
		int end = Characters.skipDigits(text, start);
		return (Characters.at(text, end) == '.') ? Characters.skipDigits(text, end + 1) : end;
	}

	private static ClockTime of(String text, Matcher match) {
		String unit = Objects.requireNonNullElse(match.group("unit"), "");
		int hour = number(match, "hour");
		boolean afternoon = unit.startsWith("p")
				|| AFTERNOON.stream().anyMatch((word) -> text.startsWith(word, match.start() - word.length()));
		if (hour <= 12 && (afternoon || unit.startsWith("a"))) {
			hour = hour % 12 + (afternoon ? 12 : 0);
		}
		// In German, "5 am Montag" is five on Monday.
		boolean unmistakable = match.group("minute") != null && !".".equals(match.group("mark"));
		unmistakable |= unit.endsWith("m") && !match.group().endsWith(" am");
		return new ClockTime(match.start(), match.end(),
				LocalTime.of(hour, number(match, "minute"), number(match, "second")), unmistakable);
	}

	private static int number(Matcher match, String group) {
		return Integer.parseInt(Objects.requireNonNullElse(match.group(group), "0"));
	}

}
