package io.github.jsonguardrail.internal.guard.grounding;

/**
 * A stretch of a text.
 *
 * @param start the index of its first {@code char}
 * @param end the index after its last
 */
record Span(int start, int end) {

	/** Returns the stretch of the original that one of a rewritten text came from. */
	static Span inOriginal(MappedText text, int start, int end) {
		return new Span(text.originalStart(start), text.originalEnd(end - 1));
	}

}
