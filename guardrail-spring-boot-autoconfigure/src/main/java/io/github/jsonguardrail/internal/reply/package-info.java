/**
 * Turns the text of a reply into a checked value, or into the problems that a model must
 * mend. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.reply;

import org.jspecify.annotations.NullMarked;
