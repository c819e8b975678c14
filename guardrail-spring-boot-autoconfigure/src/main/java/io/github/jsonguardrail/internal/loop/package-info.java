/**
 * Asks a model until its reply is accepted: blocking, asynchronously or streaming. It
 * knows nothing of AI services. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.loop;

import org.jspecify.annotations.NullMarked;
