package io.github.jsonguardrail.internal.shape.jackson;

import java.util.List;

import com.fasterxml.jackson.databind.JavaType;

/**
 * Thrown for a type with an error, such as an annotation that would have no effect.
 */
public final class InvalidTypeException extends IllegalArgumentException {

	private InvalidTypeException(String message) {
		super(message);
	}

	/**
	 * Returns the exception for a type on which a check that was asked for would do
	 * nothing.
	 */
	public static InvalidTypeException skippedCheck(JavaType type, List<String> reasons) {
		return new InvalidTypeException(
				"a check of " + type.toCanonical() + " would be skipped, because " + String.join("; ", reasons));
	}

	/** Returns the exception for a type whose annotations contradict each other. */
	static InvalidTypeException contradiction(JavaType type, RuntimeException jacksons) {
		return new InvalidTypeException("no reply could be bound to " + type.toCanonical()
				+ ", because Jackson rejects the annotations in it, such as two names for one property: "
				+ jacksons.getMessage());
	}

}
