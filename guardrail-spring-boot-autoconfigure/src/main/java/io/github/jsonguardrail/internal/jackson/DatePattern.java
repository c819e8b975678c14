package io.github.jsonguardrail.internal.jackson;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

import org.jspecify.annotations.Nullable;

/**
 * The pattern of a {@code @JsonFormat}. Jackson reads {@code 30.02.2031} by it as a day
 * nearby, so this class reads the text again, to learn which day was written.
 *
 * @param pattern the pattern
 * @param locale the language of its month names
 * @param legacy whether it is a {@link SimpleDateFormat}'s, as for a {@code Date}
 */
record DatePattern(String pattern, Locale locale, boolean legacy) {

	/** Returns the day that a text names, or null where there is no such day. */
	@Nullable LocalDate day(String text) {
		try {
			return this.legacy ? legacyDay(text) : modernDay(text);
		}
		catch (DateTimeException | IllegalArgumentException ex) {
			return null;
		}
	}

	private @Nullable LocalDate modernDay(String text) {
		DateTimeFormatter formatter = new DateTimeFormatterBuilder().parseCaseInsensitive()
			.appendPattern(this.pattern)
			.toFormatter(this.locale);
		TemporalAccessor written = formatter.parseUnresolved(text, new ParsePosition(0));
		LocalDate day = LocalDate.from(formatter.parse(text));
		boolean moved = written.isSupported(ChronoField.DAY_OF_MONTH)
				&& written.getLong(ChronoField.DAY_OF_MONTH) != day.getDayOfMonth();
		return moved ? null : day;
	}

	private @Nullable LocalDate legacyDay(String text) {
		Calendar written = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), this.locale);
		written.setLenient(false);
		SimpleDateFormat format = new SimpleDateFormat(this.pattern, this.locale);
		format.setCalendar(written);
		return (format.parse(text, new ParsePosition(0)) == null) ? null : LocalDate.of(written.get(Calendar.YEAR),
				written.get(Calendar.MONTH) + 1, written.get(Calendar.DAY_OF_MONTH));
	}

}
