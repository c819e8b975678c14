/**
 * Reads a JSON Schema, and describes it as a shape. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.shape.schema;

import org.jspecify.annotations.NullMarked;
