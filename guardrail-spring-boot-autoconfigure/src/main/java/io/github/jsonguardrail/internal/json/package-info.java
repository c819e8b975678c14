/**
 * JSON as text, with no knowledge of the output type: a lexer for JSON as models write
 * it, the repair of its deviations, paths, equality, and slices of a document. Not public
 * API.
 */
@NullMarked
package io.github.jsonguardrail.internal.json;

import org.jspecify.annotations.NullMarked;
