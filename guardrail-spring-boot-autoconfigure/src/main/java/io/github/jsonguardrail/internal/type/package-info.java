/**
 * One description of an output type, read from the deserializers that bind it: JSON
 * names, kinds, what is required, and constraints. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.type;

import org.jspecify.annotations.NullMarked;
