/**
 * Reads a JSON Schema, makes sure that it is sound and within the limits, and describes
 * it as a shape. {@code guard.schema} checks answers against it. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.shape.schema;

import org.jspecify.annotations.NullMarked;
