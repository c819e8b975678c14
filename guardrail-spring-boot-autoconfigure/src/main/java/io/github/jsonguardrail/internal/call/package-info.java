/**
 * One call to a model: its record, the loop that asks again after a rejected reply, and
 * the blocking, asynchronous and streaming transports that carry out the loop's steps.
 * Nothing here needs an AI service. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.call;

import org.jspecify.annotations.NullMarked;
