/**
 * The pipeline that takes a text to a verdict, and the checks that it runs on the bound
 * value. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.guard;

import org.jspecify.annotations.NullMarked;
