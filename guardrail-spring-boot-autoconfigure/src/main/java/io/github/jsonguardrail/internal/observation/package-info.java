/**
 * Meters, traces and the Actuator endpoint. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.observation;

import org.jspecify.annotations.NullMarked;
