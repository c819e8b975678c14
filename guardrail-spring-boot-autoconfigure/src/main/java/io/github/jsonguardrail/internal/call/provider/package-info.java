/**
 * What differs between providers: which schemas they take, why they stop, how they sign
 * their thinking, and what they call the token limit.
 */
@NullMarked
package io.github.jsonguardrail.internal.call.provider;

import org.jspecify.annotations.NullMarked;
