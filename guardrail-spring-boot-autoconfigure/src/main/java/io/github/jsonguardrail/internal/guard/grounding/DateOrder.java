package io.github.jsonguardrail.internal.guard.grounding;

import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.Locale;

/**
 * The orders in which locales write the parts of a date in digits.
 */
enum DateOrder {

	DAY_FIRST(2, 1, 0), MONTH_FIRST(2, 0, 1), YEAR_FIRST(0, 1, 2);

	final int year;

	final int month;

	final int day;

	/** Takes the position of each part among the three. */
	DateOrder(int year, int month, int day) {
		this.year = year;
		this.month = month;
		this.day = day;
	}

	static DateOrder of(Locale locale) {
		String pattern = DateTimeFormatterBuilder.getLocalizedDateTimePattern(FormatStyle.SHORT, null,
				IsoChronology.INSTANCE, locale);
		int month = pattern.indexOf('M');
		if (pattern.indexOf('y') < month) {
			return YEAR_FIRST;
		}
		return (month < pattern.indexOf('d')) ? MONTH_FIRST : DAY_FIRST;
	}

}
