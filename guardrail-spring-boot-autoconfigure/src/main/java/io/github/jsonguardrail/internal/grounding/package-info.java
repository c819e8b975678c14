/**
 * Finds the values of an answer in the input that the model was given. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.grounding;

import org.jspecify.annotations.NullMarked;
