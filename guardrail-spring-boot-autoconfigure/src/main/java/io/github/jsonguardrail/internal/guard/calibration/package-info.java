/**
 * Finds the confidence above which few answers are wrong. A {@code Grader} compares a
 * service's answers with reviewed examples, a {@code ThresholdSearch} tests thresholds on
 * the grades, and a {@code Report} words the result. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.guard.calibration;

import org.jspecify.annotations.NullMarked;
