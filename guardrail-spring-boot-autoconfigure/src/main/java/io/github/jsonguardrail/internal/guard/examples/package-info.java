/**
 * Picks the reviewed examples that a model is shown. Not public API.
 * <p>
 * {@code ExamplePicker} is the way in. For each call it asks an {@code ExampleSource} for
 * the nearest, and turns each truth into JSON that the guard accepts.
 * {@code ExampleIndex} is the source that ranks by shared {@code Words}, and
 * {@code ExampleFile} fills one from JSON Lines.
 */
@NullMarked
package io.github.jsonguardrail.internal.guard.examples;

import org.jspecify.annotations.NullMarked;
