package io.github.jsonguardrail.internal.guard;

import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code retry}.
 *
 * @param temperature the temperature from the second attempt on, or null to leave it
 * @param maxOutputTokens the limit after a cut reply, or null never to raise it
 * @param models the models that take the last attempt
 * @param tokenBudget the tokens after which no further attempt starts, or null for no
 * limit
 * @param failedElements whether to ask only for the failed elements of a list
 */
public record RetrySettings(@Nullable Double temperature, @Nullable Integer maxOutputTokens, RetryModels models,
		@Nullable Integer tokenBudget, boolean failedElements) {
}
