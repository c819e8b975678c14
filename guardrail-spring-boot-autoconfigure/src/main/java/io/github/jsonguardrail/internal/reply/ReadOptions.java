package io.github.jsonguardrail.internal.reply;

/**
 * How a reply is read.
 *
 * @param strict whether to refuse what Jackson would fill in or coerce
 * @param repair whether to mend syntax that has one reading
 * @param maxLength the most characters in a reply
 * @param maxDepth the deepest nesting
 */
public record ReadOptions(boolean strict, boolean repair, int maxLength, int maxDepth) {
}
