package io.github.jsonguardrail.internal.guard;

import java.util.Optional;

import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.Constraints;

/**
 * Finds out whether constraints would go unchecked for want of a validator. It works
 * without Jakarta Validation on the class path.
 */
public final class MissingValidator {

	private MissingValidator() {
	}

	/**
	 * Returns the reason and the remedy, or nothing where the constraints can be checked
	 * or there are none.
	 * @param hasOwn whether the application gives a validator
	 */
	public static Optional<String> reason(Slot value, boolean hasOwn) {
		if (hasOwn || !Constraints.API_PRESENT || !Constraints.occurIn(value) || ValidatorChoice.hasDefault()) {
			return Optional.empty();
		}
		String member = value.shape()
			.selfAndDescendants()
			.flatMap((shape) -> shape.properties()
				.stream()
				.filter((property) -> Constraints.occurIn(property.slot()))
				.map((property) -> ((shape instanceof Struct struct) ? struct.name() + "." : "") + property.javaName()))
			.findFirst()
			.orElse("the value");
		return Optional.of(member
				+ " has constraints, but Jakarta Validation has no working provider: add spring-boot-starter-validation");
	}

}
