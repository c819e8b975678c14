/**
 * Reads properties and annotations into declared outputs, and decides which one guards
 * each method. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.spring;

import org.jspecify.annotations.NullMarked;
