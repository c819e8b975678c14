package io.github.jsonguardrail.internal.guard;

import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code review}.
 *
 * @param samples how many answers are compared, the accepted one among them
 * @param temperature the temperature of the further samples, or null to leave it
 */
public record ReviewSettings(int samples, @Nullable Double temperature) {
}
