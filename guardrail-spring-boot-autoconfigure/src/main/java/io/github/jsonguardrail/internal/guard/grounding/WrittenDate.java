package io.github.jsonguardrail.internal.guard.grounding;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

import org.jspecify.annotations.Nullable;

/**
 * A date in a folded text, with each day that it can mean.
 *
 * @param start the index of its first character
 * @param end the index after its last
 * @param readings the days, or none for a date without a year
 * @param unmistakable whether it can only be a date. {@code 1 2 2000} may be three
 * numbers.
 */
record WrittenDate(int start, int end, List<Reading> readings, boolean unmistakable) {

	/** Returns this date with only some of its readings, unless it has none of those. */
	WrittenDate preferring(Predicate<DateOrder> orders) {
		List<Reading> preferred = this.readings.stream()
			.filter((reading) -> reading.order() != null && orders.test(reading.order()))
			.toList();
		return preferred.isEmpty() ? this : new WrittenDate(this.start, this.end, preferred, this.unmistakable);
	}

	/** Returns this date as it is read in the orders that its text uses. */
	WrittenDate settledBy(Set<DateOrder> inUse) {
		return inUse.stream().anyMatch(this::shows) ? this : preferring(inUse::contains);
	}

	boolean hasFullYear() {
		return this.readings.stream().noneMatch((reading) -> reading.year().isShortYear());
	}

	/**
	 * Returns whether a reading has no rival. Few write {@code 25/12/18} for a day in
	 * 2025, so that reading is no rival to the others.
	 */
	boolean isSure(Reading reading) {
		return this.readings.stream()
			.allMatch((other) -> other.isSameDayInAnyCentury(reading)
					|| (other.order() == DateOrder.YEAR_FIRST && reading.order() != DateOrder.YEAR_FIRST));
	}

	/** Returns whether this date can only have its day first, or only its month. */
	boolean shows(DateOrder order) {
		return this.unmistakable && this.readings.stream().anyMatch((reading) -> reading.order() == order)
				&& this.readings.stream()
					.allMatch((reading) -> reading.order() == order || reading.order() == DateOrder.YEAR_FIRST);
	}

	/**
	 * One day that a date can mean.
	 *
	 * @param day the day
	 * @param year where its year is written
	 * @param order the order of its parts, or null where the month has a name
	 */
	record Reading(LocalDate day, DatePart year, @Nullable DateOrder order) {

		private boolean isSameDayInAnyCentury(Reading other) {
			return this.day.getYear() % 100 == other.day.getYear() % 100 && this.day.getMonth() == other.day.getMonth()
					&& this.day.getDayOfMonth() == other.day.getDayOfMonth();
		}

	}

}
