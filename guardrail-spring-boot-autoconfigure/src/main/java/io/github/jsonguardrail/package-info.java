/**
 * The guardrail that turns a model's reply into a checked object, the annotation that
 * declares one, and the exception that tells why a call failed. Nothing here needs
 * Spring.
 */
@NullMarked
package io.github.jsonguardrail;

import org.jspecify.annotations.NullMarked;
