/**
 * Describes the JSON that a type is bound from, as plain data: names, kinds, what is
 * required, and constraints. {@code ShapeWalker} takes a check through an answer beside
 * that description. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.shape;

import org.jspecify.annotations.NullMarked;
