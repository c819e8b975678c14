package io.github.jsonguardrail.internal.shape.jackson;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.regex.Pattern;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.github.jsonguardrail.internal.shape.PlainBinder;
import org.jspecify.annotations.Nullable;

/**
 * The way in which a date is written. Jackson reads {@code 30.02.2031} as a day nearby,
 * and moves a time with an offset to another day, so a form reads the text again to learn
 * which day it names.
 */
sealed interface DateForm {

	/**
	 * Returns the day that a text names, or null where there is no such day. It may also
	 * throw a {@link DateTimeException} for that.
	 */
	@Nullable LocalDate day(String text);

	/** Writes a day in this form, or returns null where the form needs a time too. */
	@Nullable String spell(LocalDate day);

	/**
	 * Returns the form of a class, or null where its values have no day.
	 * @param binder binds a text, and gives null where it does not bind
	 */
	static @Nullable DateForm of(Class<?> type, JsonFormat.Value format, Locale defaultLocale,
			Function<String, @Nullable Object> binder) {
		boolean legacy = Date.class.isAssignableFrom(type) || Calendar.class.isAssignableFrom(type);
		if (!legacy && !Set
			.of(LocalDate.class, LocalDateTime.class, OffsetDateTime.class, ZonedDateTime.class, Instant.class)
			.contains(type)) {
			return null;
		}
		if (!format.hasPattern()) {
			return new Unpatterned(legacy, legacy || type == LocalDate.class, binder);
		}
		Locale locale = format.hasLocale() ? format.getLocale() : defaultLocale;
		return legacy ? new LegacyPattern(format.getPattern(), locale)
				: new TimePattern(new DateTimeFormatterBuilder().parseCaseInsensitive()
					.appendPattern(format.getPattern())
					.toFormatter(locale));
	}

	/**
	 * The pattern of a {@code java.time} type.
	 */
	record TimePattern(DateTimeFormatter formatter) implements DateForm {

		@Override
		public @Nullable LocalDate day(String text) {
			LocalDate day = LocalDate.from(this.formatter.parse(text));
			TemporalAccessor written = this.formatter.parseUnresolved(text, new ParsePosition(0));
			boolean moved = written.isSupported(ChronoField.DAY_OF_MONTH)
					&& written.getLong(ChronoField.DAY_OF_MONTH) != day.getDayOfMonth();
			return moved ? null : day;
		}

		@Override
		public @Nullable String spell(LocalDate day) {
			try {
				return this.formatter.format(day);
			}
			catch (DateTimeException ex) {
				return null;
			}
		}

	}

	/**
	 * The pattern of a {@code Date} or a {@code Calendar}.
	 */
	record LegacyPattern(String pattern, Locale locale) implements DateForm {

		private static final Pattern HOUR = Pattern.compile("^(?:[^']|'[^']*')*?[HhKk]");

		@Override
		public @Nullable LocalDate day(String text) {
			SimpleDateFormat format = exactFormat();
			if (format.parse(text, new ParsePosition(0)) == null) {
				return null;
			}
			// The format's calendar still has the fields as they were written.
			Calendar written = format.getCalendar();
			int year = written.get(Calendar.YEAR);
			// Under yyyy, 03.04.31 is read as a day in the first century.
			return (year < 100) ? null
					: LocalDate.of(year, written.get(Calendar.MONTH) + 1, written.get(Calendar.DAY_OF_MONTH));
		}

		@Override
		public @Nullable String spell(LocalDate day) {
			return HOUR.matcher(this.pattern).find() ? null
					: exactFormat().format(Date.from(day.atStartOfDay(ZoneOffset.UTC).toInstant()));
		}

		private SimpleDateFormat exactFormat() {
			SimpleDateFormat format = new SimpleDateFormat(this.pattern, this.locale);
			format.setCalendar(new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), this.locale));
			format.setLenient(false);
			return format;
		}

	}

	/**
	 * ISO text, or whatever else the deserializer takes, such as a pattern that a module
	 * has given it.
	 *
	 * @param legacy whether the class is a {@code Date} or a {@code Calendar}
	 * @param takesDayAlone whether the time may be left out
	 * @param binder binds a text, and gives null where it does not bind
	 */
	record Unpatterned(boolean legacy, boolean takesDayAlone,
			Function<String, @Nullable Object> binder) implements DateForm {

		private static final Pattern ISO = Pattern.compile("[-+]?\\d{4,}+-\\d\\d-\\d\\d");

		private static final Pattern EPOCH = Pattern.compile("-?\\d++");

		private static final Pattern IMPOSSIBLE_TIME = Pattern
			.compile("T(?:2[4-9]|[3-9]\\d|\\d\\d:(?:\\d\\d:)?[6-9]\\d)");

		@Override
		public @Nullable LocalDate day(String text) {
			if (this.legacy && (EPOCH.matcher(text).matches() || IMPOSSIBLE_TIME.matcher(text).find())) {
				return null;
			}
			if (ISO.matcher(text).lookingAt()) {
				return PlainBinder.INSTANCE.day(text);
			}
			// Jackson turns 30 February into another day, whose number is not in the
			// text.
			LocalDate day = dayOf(this.binder.apply(text));
			return (day != null && mentions(text, day.getDayOfMonth())) ? day : null;
		}

		@Override
		public @Nullable String spell(LocalDate day) {
			return (this.takesDayAlone && this.binder.apply(day.toString()) != null) ? day.toString() : null;
		}

		private static boolean mentions(String text, int dayOfMonth) {
			String alone = "(?<!\\d)0?" + dayOfMonth + "(?!\\d)";
			String amongDigits = "(?=\\d{6})(?:\\d\\d)*" + (dayOfMonth / 10) + (dayOfMonth % 10);
			return Pattern.compile(alone + "|(?<!\\d)" + amongDigits).matcher(text).find();
		}

		@SuppressWarnings("JavaUtilDate") // toInstant() throws for a java.sql.Date.
		private static @Nullable LocalDate dayOf(@Nullable Object value) {
			if (value instanceof Calendar calendar) {
				return dayOf(calendar.toInstant());
			}
			if (value instanceof Date date) {
				return dayOf(Instant.ofEpochMilli(date.getTime()));
			}
			if (value instanceof Instant instant) {
				return LocalDate.ofInstant(instant, ZoneOffset.UTC);
			}
			return (value instanceof TemporalAccessor time) ? LocalDate.from(time) : null;
		}

	}

}
