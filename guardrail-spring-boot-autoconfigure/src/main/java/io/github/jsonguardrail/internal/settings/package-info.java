/**
 * The settings of a guardrail, with their keys, defaults and allowed values. Not public
 * API.
 */
@NullMarked
package io.github.jsonguardrail.internal.settings;

import org.jspecify.annotations.NullMarked;
