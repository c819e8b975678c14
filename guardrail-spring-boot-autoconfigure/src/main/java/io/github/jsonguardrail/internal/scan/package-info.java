/**
 * Finds the answer in a reply's text, and mends its syntax, in linear time and without
 * binding it. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.scan;

import org.jspecify.annotations.NullMarked;
