package io.github.jsonguardrail.internal.guard.examples;

/**
 * An example that cannot be shown. The message never quotes it, since it may be private.
 */
public final class InvalidExampleException extends IllegalArgumentException {

	private static final long serialVersionUID = 1L;

	InvalidExampleException(String message) {
		super(message);
	}

	/** Returns this error with the place of the example, such as "line 3". */
	InvalidExampleException at(String place) {
		return new InvalidExampleException(place + ": " + getMessage());
	}

}
