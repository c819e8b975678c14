package io.github.jsonguardrail.internal.reply;

import java.util.function.Supplier;

import io.github.jsonguardrail.internal.type.Constraints;
import io.github.jsonguardrail.internal.type.Shape;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;

/**
 * Makes the checks that need Jakarta Validation, which may be absent.
 */
public final class ValueChecks {

	private ValueChecks() {
	}

	/**
	 * Returns the check of a type's own constraints.
	 * @param validator the validator, or null for the default one
	 */
	public static @Nullable ValueCheck constraints(Shape shape, @Nullable Supplier<? extends Validator> validator) {
		return Constraints.API_PRESENT ? ConstraintCheck.ofType(shape, validator) : null;
	}

}
