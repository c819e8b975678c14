package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;

/**
 * What a word means within a number.
 *
 * @param role what it does there
 * @param value the value of an amount or a scale, and otherwise 0
 */
record NumberWord(Role role, long value) {

	static NumberWord of(Role role) {
		return new NumberWord(role, 0);
	}

	boolean is(Role other) {
		return this.role == other;
	}

	BigDecimal decimal() {
		return BigDecimal.valueOf(this.value);
	}

	/** The kinds of word that numbers are made of. */
	enum Role {

		/** It is added, as "twenty-one" is. */
		AMOUNT,

		/** It multiplies what stands before it, as "million" does. */
		SCALE,

		/** It may be a scale after digits, or a unit, as in {@code 5m}. */
		ABBREVIATED_SCALE,

		/** It may follow a scale, as "and" does. */
		CONNECTOR,

		/** It begins the fraction, as "point" does. */
		POINT,

		/** It may negate the number after it, as "minus" does. */
		MINUS

	}

}
