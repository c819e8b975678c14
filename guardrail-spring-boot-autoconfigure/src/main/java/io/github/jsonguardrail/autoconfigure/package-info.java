/**
 * Turns the outputs that an application declares into guardrail beans, and attaches those
 * to its AI services. Mistakes in a declaration stop the start-up.
 */
@NullMarked
package io.github.jsonguardrail.autoconfigure;

import org.jspecify.annotations.NullMarked;
