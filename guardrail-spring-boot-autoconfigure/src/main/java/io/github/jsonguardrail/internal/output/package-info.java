/**
 * An output type with its settings, and the ways to judge a model's reply as that type:
 * by the pipeline alone, or through a guardrail of the user's. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.output;

import org.jspecify.annotations.NullMarked;
