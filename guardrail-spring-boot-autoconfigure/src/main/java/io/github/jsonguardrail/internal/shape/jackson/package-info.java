/**
 * Builds the mapper of a type, and reads the type's shape from the deserializers that the
 * mapper really uses. On the way, it notes each annotation that would have no effect. Not
 * public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.shape.jackson;

import org.jspecify.annotations.NullMarked;
