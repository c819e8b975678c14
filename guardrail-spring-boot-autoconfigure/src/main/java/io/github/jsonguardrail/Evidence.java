package io.github.jsonguardrail;

/**
 * The passage of the input that one value of an answer came from. The passage is
 * {@code source.substring(start, end)}.
 *
 * @param path where the value is, in JSON names, such as {@code $.lines[2].quantity}
 * @param source the whole text that holds the passage: an argument as the caller gave it,
 * a tool's result, a retrieved segment or an earlier turn
 * @param start the index of the passage's first {@code char}
 * @param end the index after its last
 */
public record Evidence(String path, String source, int start, int end) {
}
