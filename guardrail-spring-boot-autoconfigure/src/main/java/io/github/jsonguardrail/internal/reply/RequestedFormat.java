package io.github.jsonguardrail.internal.reply;

import java.util.Set;

import org.jspecify.annotations.Nullable;

/**
 * What the model was told about the form of its answer.
 *
 * @param envelope the key that the value was asked for under, if it was
 * @param placeholders those of the outline, such as {@code <string>}; empty where no
 * outline is in use
 */
public record RequestedFormat(@Nullable String envelope, Set<String> placeholders) {

}
