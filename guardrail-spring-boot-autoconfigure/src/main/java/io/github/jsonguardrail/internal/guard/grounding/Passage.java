package io.github.jsonguardrail.internal.guard.grounding;

/**
 * Where a value stands in the input. The passage is
 * {@code source().substring(start, end)}.
 *
 * @param region the part of the input that holds it
 * @param start the index of the passage's first {@code char}
 * @param end the index after its last
 */
public record Passage(Region region, int start, int end) {

	/** Returns the text as the caller gave it. */
	public String source() {
		return this.region.source();
	}

}
