/**
 * Binds the answer so far while a reply streams in, in linear time. It mends nothing and
 * checks nothing, and has no say in what the call returns. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.reply.preview;

import org.jspecify.annotations.NullMarked;
