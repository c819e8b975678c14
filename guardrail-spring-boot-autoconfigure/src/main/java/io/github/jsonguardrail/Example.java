package io.github.jsonguardrail;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * A text with the answer that a person found right for it.
 *
 * @param <T> the output type
 * @param text what the model is asked about
 * @param truth the right answer
 */
public record Example<T>(String text, T truth) {

	public Example {
		ensureNotNull(text, "text");
		ensureNotNull(truth, "truth");
	}

}
