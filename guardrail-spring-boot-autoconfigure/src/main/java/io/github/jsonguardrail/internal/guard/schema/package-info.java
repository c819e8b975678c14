/**
 * Guards with a JSON Schema that is known only at run time. A schema becomes one more
 * check of the pipeline, and a shape from which the answer is found and the model is
 * asked. A validator library decides what is valid. The code around it treats the schema
 * as untrusted input, bounds the work, and words the problems. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.guard.schema;

import org.jspecify.annotations.NullMarked;
