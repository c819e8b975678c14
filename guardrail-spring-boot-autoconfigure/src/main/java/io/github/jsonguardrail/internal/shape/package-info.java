/**
 * Describes the JSON that is expected, as plain data: names, kinds, what is required, and
 * constraints. From a {@code Shape} come the outline and the schema that a model is sent,
 * and {@code ShapeWalker} takes a check through an answer beside it. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.shape;

import org.jspecify.annotations.NullMarked;
