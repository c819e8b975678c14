package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Year;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the values of one folded text: each {@link LocalDate}, {@link LocalDateTime},
 * {@link Year} and {@link BigDecimal}. The digits of a date, a time or an account number
 * are no numbers of their own.
 */
final class ValueReader {

	/** A time that is further from a date does not belong to it. */
	private static final int MAX_TIME_DISTANCE = 200;

	private static final String IBAN = "[a-z]{2}\\d\\d\\h[a-z\\d]{4}(?:\\h(?=[a-z]{0,3}\\d)[a-z\\d]{4}\\b){1,6}(?:\\h\\d{1,3})?";

	/**
	 * A card's four groups of four, unless they are years that head a table, or the
	 * groups of American Express.
	 */
	private static final String CARD = "(?!(?:(?:19|20)\\d\\d\\h?){4})(?<!\\d[.,\\h])\\d{4}(?:\\h\\d{4}){3}(?!\\h\\d{4})"
			+ "|3[47]\\d\\d\\h\\d{6}\\h\\d{5}";

	/**
	 * Groups of four, of which one begins with a zero, as no amount does.
	 */
	private static final String PADDED = "(?<!\\d[.,])(?=(?:\\d{4}\\h){0,5}0)\\d{4}(?:\\h\\d{4}){2,5}";

	/** Nine or more digits in three or more groups, or a sort code such as 20-45-77. */
	private static final String DASHED = "(?=(?:-?\\d){9})\\d{1,9}(?:-\\d{2,9}){2,7}|\\d\\d-\\d\\d-\\d\\d";

	/** A phone number with its country, as +44 20 7946 0958, or its area in brackets. */
	private static final String PHONE = "(?!\\+\\d{1,3}(?:\\h\\d{3})++(?![-\\d]|\\h\\d))(?=(?:[-+()\\h]{0,2}\\d){10})"
			+ "\\+\\d{1,3}(?:[-()\\h]{1,2}\\d{1,8}){2,5}(?![.,]\\d)|\\(\\d{3}\\)\\h?\\d{3}-\\d{4}";

	private static final Pattern ACCOUNT = Pattern
		.compile("(?:" + String.join("|", IBAN, CARD, PADDED, DASHED, PHONE) + ")\\b");

	private final MappedText folded;

	private final String text;

	private final Spellings spellings;

	private final List<WrittenDate> dates;

	private final List<ClockTime> times;

	ValueReader(MappedText folded, Spellings spellings) {
		this.folded = folded;
		this.text = folded.text();
		this.spellings = spellings;
		this.dates = new DateReader(this.text, spellings).read();
		this.times = ClockTime.allIn(this.text);
	}

	/** Reports each day and its year, and each day with the times that belong to it. */
	void readDates(Mentions<Object> mentions) {
		for (WrittenDate date : this.dates) {
			for (WrittenDate.Reading reading : date.readings()) {
				mentions.add(reading.day(), date.start(), date.end(), date.isSure(reading));
				mentions.add(Year.from(reading.day()), reading.year().start(), reading.year().end(),
						date.isSure(reading) || reading.order() != DateOrder.YEAR_FIRST);
			}
		}
		int next = 0;
		for (ClockTime time : this.times) {
			while (next < this.dates.size() && this.dates.get(next).start() < time.end()) {
				next++;
			}
			int before = (next > 0) ? distance(this.dates.get(next - 1).end(), time.start()) : Integer.MAX_VALUE;
			int after = (next < this.dates.size()) ? distance(time.end(), this.dates.get(next).start())
					: Integer.MAX_VALUE;
			if (Math.min(before, after) < Integer.MAX_VALUE && !time.offset()) {
				addWithTime(this.dates.get((before <= after) ? next - 1 : next), time, mentions);
			}
		}
	}

	/**
	 * Weighs the characters between a date and a time. A line break weighs most, and a
	 * comma more than a few words.
	 */
	private int distance(int from, int to) {
		if (to < from || to - from > MAX_TIME_DISTANCE) {
			return Integer.MAX_VALUE;
		}
		return this.text.substring(from, to).chars().map((character) -> switch (character) {
			case '\n' -> 2 * MAX_TIME_DISTANCE;
			case ',', ';', '.' -> MAX_TIME_DISTANCE / 4;
			default -> 1;
		}).sum();
	}

	private static void addWithTime(WrittenDate date, ClockTime time, Mentions<Object> mentions) {
		int start = Math.min(date.start(), time.start());
		int end = Math.max(date.end(), time.end());
		for (WrittenDate.Reading reading : date.readings()) {
			mentions.add(reading.day().atTime(time.time()), start, end, date.isSure(reading));
			mentions.add(reading.day().atTime(time.time().withSecond(0)), start, end, date.isSure(reading));
		}
	}

	/** Reports each number without trailing zeros, and as a year where it can be one. */
	void readNumbers(Mentions<Object> mentions) {
		new NumberReader(this.folded, this.spellings, compounds(), (number, start, end, sure) -> {
			mentions.add(number.stripTrailingZeros(), start, end, sure);
			if (number.scale() == 0 && number.precision() <= 4) {
				mentions.add(Year.of(number.intValue()), start, end, sure);
			}
		}).read();
	}

	/** Returns the indexes that dates, times and account numbers take up. */
	private BitSet compounds() {
		BitSet compounds = new BitSet();
		this.dates.stream()
			.filter(WrittenDate::unmistakable)
			.forEach((date) -> compounds.set(date.start(), date.end()));
		this.times.stream().filter(ClockTime::unmistakable).forEach((time) -> compounds.set(time.start(), time.end()));
		Matcher account = ACCOUNT.matcher(this.text).useTransparentBounds(true);
		for (int i = 0; i < this.text.length(); i++) {
			if (!Characters.isInWord(Characters.at(this.text, i - 1)) && mayBeginAccount(i) && !compounds.get(i)
					&& account.region(i, this.text.length()).lookingAt()) {
				compounds.set(i, account.end());
			}
		}
		return compounds;
	}

	/** Saves trying the pattern at each word. */
	private boolean mayBeginAccount(int index) {
		return Characters.isDigit(Characters.at(this.text, index + 1))
				|| Characters.isDigit(Characters.at(this.text, index + 2));
	}

}
