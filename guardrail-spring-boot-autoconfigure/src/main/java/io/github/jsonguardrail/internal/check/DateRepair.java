package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.jackson.BoundType;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.read.ReadOptions;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.verdict.Candidate;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a date that is not in the form of its type, where its digits can name only one
 * day. {@code 23-01-2031} is mended, and {@code 03/04/2031} never is.
 */
final class DateRepair implements UnaryOperator<Candidate> {

	/** Where the year comes first, the month is second in every country. */
	private static final Pattern YEAR_FIRST = Pattern.compile(
			"(?<year>[1-9]\\d{3})(?:(?<mark>[-/.])|\u5E74) ?(?<month>\\d\\d?)(?:\\k<mark>|\u6708) ?(?<day>\\d\\d?)[.\u65E5]?");

	private static final Pattern YEAR_LAST = Pattern
		.compile("(?<first>\\d\\d?)(?<mark>[-/.]) ?(?<second>\\d\\d?)\\k<mark> ?(?<year>[1-9]\\d{3})\\.?");

	private final BoundType bound;

	/** Whether a date in another order can bind, as a Date does with 23 for its month. */
	private final boolean bindsWrongDates;

	private DateRepair(BoundType bound, boolean bindsWrongDates) {
		this.bound = bound;
		this.bindsWrongDates = bindsWrongDates;
	}

	/** Returns the step that mends a type's dates, which may have nothing to do. */
	static UnaryOperator<Candidate> of(BoundType bound, ReadOptions options) {
		List<Scalar> dates = !options.repair() ? List.of()
				: bound.shape()
					.selfAndDescendants()
					.filter(Scalar.class::isInstance)
					.map(Scalar.class::cast)
					.filter((scalar) -> scalar.meaning() == Scalar.Meaning.DATE)
					.toList();
		return dates.isEmpty() ? UnaryOperator.identity()
				: new DateRepair(bound, !dates.stream().allMatch((date) -> date.binder().bindsJavaTime()));
	}

	@Override
	public Candidate apply(Candidate candidate) {
		String json = (candidate.value() == null || this.bindsWrongDates) ? mendAll(candidate.json()) : null;
		if (json == null) {
			return candidate;
		}
		if (candidate.value() == null && candidate.bindingFailure() == null) {
			return Candidate.unbound(json, true);
		}
		try {
			Object value = this.bound.mapper().readValue(json, this.bound.content());
			return new Candidate(json, true, this.bound.isOptional() ? Optional.ofNullable(value) : value, null);
		}
		catch (IOException | RuntimeException ex) {
			return new Candidate(json, true, null, ex);
		}
	}

	/** Returns the JSON with its dates mended, or null where none was. */
	private @Nullable String mendAll(String json) {
		JsonEdits edits = new JsonEdits(json);
		try {
			ShapeWalker.walk(this.bound.mapper(), this.bound.answer(), json, null, (node) -> {
				String mended = mend(node);
				if (mended != null) {
					edits.replace(node.cut(), JsonText.quote(mended));
				}
				return true;
			});
		}
		catch (IOException ex) {
			// The answer is past a limit, which the check of its form reports.
			return null;
		}
		return edits.isEmpty() ? null : edits.result();
	}

	private static @Nullable String mend(Node node) throws IOException {
		if (!(node.shape() instanceof Scalar scalar) || scalar.meaning() != Scalar.Meaning.DATE
				|| node.token() != JsonToken.VALUE_STRING) {
			return null;
		}
		List<LocalDate> readings = readings(node.text().strip());
		return (readings.size() == 1 && node.day() == null) ? scalar.binder().spell(readings.get(0)) : null;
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
