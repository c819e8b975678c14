/**
 * An output type with its settings, reader and format: what a guardrail holds, and what
 * it shares with the code that attaches it to a service. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.output;

import org.jspecify.annotations.NullMarked;
