package io.github.jsonguardrail.internal.guard.examples;

import io.github.jsonguardrail.Example;

/**
 * An example as a model can be shown it.
 *
 * @param example the text, and the truth as the guard binds it
 * @param json the truth as compact JSON, in no envelope
 */
public record ShownExample(Example<?> example, String json) {

	/** Returns how many characters it takes of {@code examples.max-length}. */
	long length() {
		return (long) this.example.text().length() + this.json.length();
	}

}
