package io.github.jsonguardrail.internal.guard.grounding;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.guard.grounding.WrittenDate.Reading;
import org.jspecify.annotations.Nullable;

/**
 * Reads all the dates of one folded text. A date is three {@link DatePart}s in a row, or
 * eight digits. No part belongs to two dates, so "December 30, 2025 - January 2, 2026"
 * has no 2 January 2025 in it.
 */
final class DateReader {

	/** A year in two digits may be in either of these. */
	private static final int[] CENTURIES = { 2000, 1900 };

	private static final int MAX_GAP_LENGTH = 24;

	private static final Set<String> SEPARATORS = Set.of("-", "/", ".", "\\", "_");

	/**
	 * What may stand beside a month's name: a day's ending, punctuation, and two short
	 * words, as in "3rd day of April, 2026" or "3 de abril del 2026".
	 */
	private static final Pattern FILLER = Pattern
		.compile("(?:[-/.,' ]*+\\p{IsAlphabetic}{1,3}+(?!\\p{L})){0,3}[-/.,' ]*+");

	/** What parts a day from its month in "15 March", "15th of March" and "15. März". */
	private static final Pattern AFTER_DAY = Pattern.compile("\\.?\\h|(?:st|nd|rd|th)\\h(?:of\\h)?");

	private final String text;

	private final Spellings spellings;

	private final List<DatePart> parts;

	DateReader(String text, Spellings spellings) {
		this.text = text;
		this.spellings = spellings;
		this.parts = DatePart.allIn(text, spellings);
	}

	/**
	 * Returns the dates in their order. The locales choose between a date's readings, or
	 * else the text's other dates do.
	 */
	List<WrittenDate> read() {
		List<WrittenDate> dates = readAll();
		Set<DateOrder> shownByAll = ordersShownBy(dates);
		// A sort code or a version such as 1.13.10 must not settle 03/04/2031.
		Set<DateOrder> shownWithFullYear = ordersShownBy(dates.stream().filter(WrittenDate::hasFullYear).toList());
		return dates.stream()
			.map((date) -> date.preferring(this.spellings::prefers)
				.settledBy(date.hasFullYear() ? shownWithFullYear : shownByAll))
			.toList();
	}

	private static Set<DateOrder> ordersShownBy(List<WrittenDate> dates) {
		return Stream.of(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
			.filter((order) -> dates.stream().anyMatch((date) -> date.shows(order)))
			.collect(Collectors.toSet());
	}

	private List<WrittenDate> readAll() {
		List<WrittenDate> dates = new ArrayList<>();
		int position = 0;
		while (position < this.parts.size()) {
			DatePart first = this.parts.get(position);
			List<Reading> readings = datesAt(position);
			if (!readings.isEmpty() && !yieldsToNext(position)) {
				dates.add(new WrittenDate(first.start(), endOf(position), readings, isUnmistakable(position)));
				position += 3;
				continue;
			}
			if (isDayAndMonth(position) && datesAt(position + 1).isEmpty()) {
				dates.add(new WrittenDate(first.start(), this.parts.get(position + 1).end(), List.of(), true));
				position += 2;
				continue;
			}
			int digits = first.number();
			if (first.digits() == DatePart.COMPACT_DIGITS
					&& exists(digits / 10_000, digits / 100 % 100, digits % 100)) {
				LocalDate day = LocalDate.of(digits / 10_000, digits / 100 % 100, digits % 100);
				dates.add(new WrittenDate(first.start(), first.end(), List.of(new Reading(day, first, null)), false));
			}
			position++;
		}
		return dates;
	}

	/**
	 * Three parts with only spaces between them may be cells of a table, as in
	 * {@code 1 2 2000}. So may {@code 2 set 1500}, though "set" is an Italian month.
	 */
	private boolean isUnmistakable(int position) {
		if (!gapAfter(position).isBlank() || !gapAfter(position + 1).isBlank()) {
			return true;
		}
		return this.parts.subList(position, position + 3)
			.stream()
			.anyMatch((part) -> isLongName(part) || isExpectedName(part));
	}

	/**
	 * Returns whether two parts are a date without its year, as "15 March" and "March
	 * 15th" are.
	 */
	private boolean isDayAndMonth(int position) {
		if (position + 1 >= this.parts.size() || !isNearNext(position)) {
			return false;
		}
		DatePart first = this.parts.get(position);
		DatePart second = this.parts.get(position + 1);
		DatePart name = first.isName() ? first : second;
		DatePart day = first.isName() ? second : first;
		if (!isLongName(name) || !isExpectedName(name) || day.digits() == 0 || !day.isSmall()
				|| name.months().stream().allMatch((month) -> day.number() > month.maxLength())) {
			return false;
		}
		String gap = this.text.substring(first.end(), second.start());
		if (first.isName()) {
			return gap.equals(" ") && !continuesWithDigits(day.end(), 1) && Characters.at(this.text, day.end()) != '%';
		}
		return AFTER_DAY.matcher(gap).matches() && !continuesWithDigits(day.start() - 1, -1)
				&& !Characters.isCurrency(Characters.at(this.text, day.start() - 1));
	}

	private static boolean isLongName(DatePart part) {
		return part.isName() && part.end() - part.start() > 3;
	}

	/**
	 * Returns whether a part is a month's name in the locales, or without any in English.
	 */
	private boolean isExpectedName(DatePart part) {
		String name = this.text.substring(part.start(), part.end()).toUpperCase(Locale.ROOT);
		return part.months().stream().anyMatch((month) -> this.spellings.hasLocales() || month.name().startsWith(name));
	}

	/**
	 * Returns whether the date that begins one part later is the likelier, as in "room 12
	 * April 13, 2026" or "in 2025. April 3, 2026".
	 */
	private boolean yieldsToNext(int position) {
		if (position + 3 >= this.parts.size() || !this.parts.get(position + 3).isFullYear()) {
			return false;
		}
		String first = gapAfter(position);
		boolean looser = first.contains(" ") && first.length() >= gapAfter(position + 2).length();
		return (looser || !this.parts.get(position).isFullYear()) && !datesAt(position + 1).isEmpty();
	}

	/** In 2026年4月3日 each part has a label, and the last belongs to the passage too. */
	private int endOf(int position) {
		int end = this.parts.get(position + 2).end();
		DatePart first = this.parts.get(position);
		boolean labelled = first.isFullYear() && Characters.isUnspaced(Characters.at(this.text, first.end()));
		return (labelled && Characters.isUnspaced(Characters.at(this.text, end))) ? end + 1 : end;
	}

	/** Returns the readings of the three parts from a position on, in a new list. */
	private List<Reading> datesAt(int position) {
		List<Reading> dates = new ArrayList<>(0);
		if (position + 2 >= this.parts.size() || !isNearNext(position) || !isNearNext(position + 1)) {
			return dates;
		}
		List<DatePart> three = this.parts.subList(position, position + 3);
		for (int month = 0; month < 3; month++) {
			if (three.get(month).isName()) {
				addNamed(position, month, (month + 1) % 3, (month + 2) % 3, dates);
				addNamed(position, month, (month + 2) % 3, (month + 1) % 3, dates);
			}
		}
		if (three.get(0).digits() > 0 && three.get(1).digits() > 0 && three.get(2).digits() > 0) {
			addNumeric(position, dates);
		}
		return dates;
	}

	/**
	 * Adds the reading that has the month's name, the day and the year at the given
	 * offsets, each from 0 to 2.
	 */
	private void addNamed(int position, int month, int day, int year, List<Reading> dates) {
		DatePart yearPart = this.parts.get(position + year);
		if (!this.parts.get(position + day).isSmall()
				|| !(yearPart.isFullYear() || (year == 2 && yearPart.isShortYear()))) {
			return;
		}
		String first = gapAfter(position);
		String second = gapAfter(position + 1);
		boolean separated = isSameSeparator(first, second);
		boolean usualOrder = year == 2 || (year == 0 && month == 1);
		boolean spelledOut = usualOrder && FILLER.matcher(first).matches() && FILLER.matcher(second).matches();
		// The 10 is no year in "April 3, 10 people came", nor in "3 April 10:30".
		boolean clearYear = yearPart.isFullYear() || second.endsWith("'")
				|| (month == 1 && first.equals(second) && !continuesWithDigits(yearPart.end(), 1));
		if (separated || (spelledOut && clearYear)) {
			for (Month named : this.parts.get(position + month).months()) {
				add(yearPart, named.getValue(), this.parts.get(position + day), null, dates);
			}
		}
	}

	/** Adds the readings of three numbers. */
	private void addNumeric(int position, List<Reading> dates) {
		List<DatePart> three = this.parts.subList(position, position + 3);
		boolean fullYear = three.get(0).isFullYear() || three.get(2).isFullYear();
		if (!hasNumericSeparators(position, fullYear)) {
			return;
		}
		for (DateOrder order : DateOrder.values()) {
			DatePart year = three.get(order.year);
			if ((fullYear ? year.isFullYear() : year.isShortYear()) && three.get(order.month).isSmall()
					&& three.get(order.day).isSmall()) {
				add(year, three.get(order.month).number(), three.get(order.day), order, dates);
			}
		}
	}

	private boolean hasNumericSeparators(int position, boolean fullYear) {
		String first = gapAfter(position);
		String second = gapAfter(position + 1);
		boolean separated = isSameSeparator(first, second);
		if (!fullYear) {
			// An address such as 10.11.12.13 is no date.
			return separated && !continuesWithDigits(this.parts.get(position).start() - 1, -1)
					&& !continuesWithDigits(this.parts.get(position + 2).end(), 1);
		}
		// The days in "April 3-5, 2026" are no day and month.
		boolean afterName = position > 0 && this.parts.get(position - 1).isName()
				&& gapAfter(position - 1).length() <= 2;
		boolean yearAfterComma = (first.equals("/") || first.equals("-")) && second.strip().equals(",");
		return separated || (!afterName && (yearAfterComma || (first.equals(" ") && second.equals(" "))));
	}

	private static boolean isSameSeparator(String first, String second) {
		return SEPARATORS.contains(first.strip()) && first.strip().equals(second.strip());
	}

	/** Returns whether punctuation at an index joins a date's end to more digits. */
	private boolean continuesWithDigits(int index, int step) {
		return "-/.:,".indexOf(Characters.at(this.text, index)) >= 0
				&& Characters.isDigit(Characters.at(this.text, index + step));
	}

	private static void add(DatePart year, int month, DatePart day, @Nullable DateOrder order, List<Reading> dates) {
		for (int century : year.isFullYear() ? new int[] { 0 } : CENTURIES) {
			if (exists(century + year.number(), month, day.number())) {
				dates.add(new Reading(LocalDate.of(century + year.number(), month, day.number()), year, order));
			}
		}
	}

	private static boolean exists(int year, int month, int day) {
		return month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(Year.isLeap(year));
	}

	private boolean isNearNext(int position) {
		return this.parts.get(position + 1).start() - this.parts.get(position).end() <= MAX_GAP_LENGTH;
	}

	/** Returns what follows a part up to the next, without emphasis or runs of spaces. */
	private String gapAfter(int position) {
		StringBuilder gap = new StringBuilder();
		for (int i = this.parts.get(position).end(); i < this.parts.get(position + 1).start(); i++) {
			char character = Characters.isSpace(this.text.charAt(i)) ? ' ' : this.text.charAt(i);
			boolean repeatedSpace = character == ' ' && !gap.isEmpty() && gap.charAt(gap.length() - 1) == ' ';
			if (!repeatedSpace && character != '*' && character != '`') {
				gap.append(character);
			}
		}
		return gap.toString();
	}

}
