/**
 * An output type with its settings, and the checks that give a verdict on a reply. Not
 * public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.output;

import org.jspecify.annotations.NullMarked;
