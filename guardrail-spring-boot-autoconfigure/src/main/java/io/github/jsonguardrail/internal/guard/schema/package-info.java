/**
 * Checks an answer against a JSON Schema, which {@code shape.schema} has read. A
 * validator library decides what is valid. The code around it treats the schema as
 * untrusted input, bounds the work, and words the problems. Not public API.
 * <p>
 * The library is {@code dev.harrel:json-schema}. It has no dependencies, and cannot clash
 * with the versions of networknt's validator that Spring AI and the MCP SDK need. A
 * program that uses no schema may exclude it.
 */
@NullMarked
package io.github.jsonguardrail.internal.guard.schema;

import org.jspecify.annotations.NullMarked;
