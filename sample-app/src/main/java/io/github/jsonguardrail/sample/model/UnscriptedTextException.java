package io.github.jsonguardrail.sample.model;

/**
 * Thrown where the scripted model is given a text for which it has no prepared reply.
 */
public final class UnscriptedTextException extends RuntimeException {

	public UnscriptedTextException() {
		super("The scripted model knows only the sample's own texts, exactly as they are. "
				+ "Choose one of them, or start the sample with a real model.");
	}

}
