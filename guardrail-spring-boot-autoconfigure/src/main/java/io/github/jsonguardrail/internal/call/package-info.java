/**
 * The state of one guarded call across all its rounds, the guard that it runs under, and
 * those who follow it. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.call;

import org.jspecify.annotations.NullMarked;
