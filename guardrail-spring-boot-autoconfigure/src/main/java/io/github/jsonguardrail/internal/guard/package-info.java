/**
 * What is checked, compiled once, and the checks. A {@code GuardSpec} says what to guard,
 * {@code GuardCompiler} turns it into a {@code Guard}, and that guard's {@code Pipeline}
 * takes a reply or a tool's arguments to a {@code Verdict}. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.guard;

import org.jspecify.annotations.NullMarked;
