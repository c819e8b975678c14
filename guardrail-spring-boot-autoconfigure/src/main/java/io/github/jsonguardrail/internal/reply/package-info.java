/**
 * Takes the text of a reply to a bound value. {@code ReplyReader} is the way in: it binds
 * the likely answer early, has the scanner confirm it or find another, rejects it where
 * the rest of the reply gives another, and has Jackson bind it. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.reply;

import org.jspecify.annotations.NullMarked;
