package io.github.jsonguardrail.internal.shape.schema;

import io.github.jsonguardrail.internal.json.Excerpts;

/**
 * Thrown for a JSON Schema that is malformed, cannot be resolved, or is past a limit.
 */
public final class InvalidSchemaException extends IllegalArgumentException {

	private static final int MAX_PLACE_LENGTH = 300;

	private InvalidSchemaException(String place, String reason) {
		super(Excerpts
			.oneLine("the JSON Schema is not usable at " + Excerpts.shorten(place, MAX_PLACE_LENGTH) + ": " + reason));
	}

	/** Returns the exception for a place such as {@code /properties/total/minimum}. */
	public static InvalidSchemaException at(String pointer, String reason) {
		return new InvalidSchemaException("#" + pointer, reason);
	}

	/** Returns the exception for a place in a text that is not JSON. */
	public static InvalidSchemaException at(int line, int column, String reason) {
		return new InvalidSchemaException("line " + line + ", column " + column, reason);
	}

}
