/**
 * JSON as text: paths, slices of a document, and small operations on its syntax. Not
 * public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.json;

import org.jspecify.annotations.NullMarked;
