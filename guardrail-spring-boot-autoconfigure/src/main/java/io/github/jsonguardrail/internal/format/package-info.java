/**
 * Tells a model what to write: a type's description as an outline or a response schema,
 * and the reprompt. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.format;

import org.jspecify.annotations.NullMarked;
