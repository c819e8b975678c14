/**
 * Reads the text of a reply: finds its answer, mends it where that is allowed, and has
 * Jackson bind it. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.read;

import org.jspecify.annotations.NullMarked;
