package io.github.jsonguardrail.internal.guard.grounding;

/**
 * Where a value stands in the input. The passage is {@code source.substring(start, end)}.
 *
 * @param source the text that holds it, as the caller gave it
 * @param start the index of the passage's first {@code char}
 * @param end the index after its last
 */
public record Passage(String source, int start, int end) {

}
