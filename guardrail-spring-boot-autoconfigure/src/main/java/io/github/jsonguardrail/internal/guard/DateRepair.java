package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a date that is not in the form of its type, where its digits can name only one
 * day. {@code 23-01-2031} is mended, and {@code 03/04/2031} never is.
 */
final class DateRepair extends ValueRepair {

	/** Where the year comes first, the month is second in every country. */
	private static final Pattern YEAR_FIRST = Pattern.compile(
			"(?<year>[1-9]\\d{3})(?:(?<mark>[-/.])|\u5E74) ?(?<month>\\d\\d?)(?:\\k<mark>|\u6708) ?(?<day>\\d\\d?)[.\u65E5]?");

	private static final Pattern YEAR_LAST = Pattern
		.compile("(?<first>\\d\\d?)(?<mark>[-/.]) ?(?<second>\\d\\d?)\\k<mark> ?(?<year>[1-9]\\d{3})\\.?");

	/**
	 * Whether a date in the wrong order may bind all the same, as {@code java.util.Date}
	 * does with 23 as its month.
	 */
	private final boolean bindsWrongDates;

	private DateRepair(ReplyReader reader, boolean bindsWrongDates) {
		super(reader, reader.bound().answer());
		this.bindsWrongDates = bindsWrongDates;
	}

	/** Returns the step that mends a type's dates, which may have nothing to do. */
	static UnaryOperator<Candidate> of(ReplyReader reader) {
		List<Scalar> dates = !reader.options().repair() ? List.of()
				: reader.bound()
					.shape()
					.selfAndDescendants()
					.filter(Scalar.class::isInstance)
					.map(Scalar.class::cast)
					.filter((scalar) -> scalar.meaning() == Scalar.Meaning.DATE)
					.toList();
		return dates.isEmpty() ? UnaryOperator.identity()
				: new DateRepair(reader, !dates.stream().allMatch((date) -> date.binder().bindsJavaTime()));
	}

	@Override
	boolean mayApplyTo(Candidate candidate) {
		return candidate.value() == null || this.bindsWrongDates;
	}

	@Override
	@Nullable String mend(Node node) throws IOException {
		if (!(node.shape() instanceof Scalar scalar) || scalar.meaning() != Scalar.Meaning.DATE
				|| node.token() != JsonToken.VALUE_STRING) {
			return null;
		}
		List<LocalDate> readings = readings(node.text().strip());
		String spelled = (readings.size() == 1 && node.day() == null) ? scalar.binder().spell(readings.get(0)) : null;
		return (spelled != null) ? JsonText.quote(spelled) : null;
	}

	private static List<LocalDate> readings(String text) {
		Matcher yearFirst = YEAR_FIRST.matcher(text);
		if (yearFirst.matches()) {
			return day(yearFirst, "month", "day").toList();
		}
		Matcher yearLast = YEAR_LAST.matcher(text);
		return yearLast.matches()
				? Stream.concat(day(yearLast, "first", "second"), day(yearLast, "second", "first")).distinct().toList()
				: List.of();
	}

	/** Returns the day that two groups and the year name, if it exists. */
	private static Stream<LocalDate> day(Matcher date, String monthGroup, String dayGroup) {
		int year = Integer.parseInt(date.group("year"));
		int month = Integer.parseInt(date.group(monthGroup));
		int day = Integer.parseInt(date.group(dayGroup));
		boolean exists = month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
		return exists ? Stream.of(LocalDate.of(year, month, day)) : Stream.empty();
	}

}
