/**
 * Attaches guards to AI services that are already built, at their models. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.service;

import org.jspecify.annotations.NullMarked;
