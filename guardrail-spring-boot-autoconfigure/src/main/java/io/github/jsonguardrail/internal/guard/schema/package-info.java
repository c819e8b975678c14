/**
 * Checks an answer against a JSON Schema, which {@code shape.schema} has read. A
 * validator library decides what is valid. The code around it treats the schema as
 * untrusted input, bounds the work, and words the problems. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.guard.schema;

import org.jspecify.annotations.NullMarked;
