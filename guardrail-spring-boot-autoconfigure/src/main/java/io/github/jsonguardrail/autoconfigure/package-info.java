/**
 * Turns the outputs that an application declares into guardrail beans, and attaches those
 * to its AI services. An error in a declaration stops the start-up.
 */
@NullMarked
package io.github.jsonguardrail.autoconfigure;

import org.jspecify.annotations.NullMarked;
