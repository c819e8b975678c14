/**
 * Takes the text of a reply to a bound value. {@code ReplyReader} is the way in: it binds
 * the likely answer early, has the scanner confirm it or find another, rejects it where
 * the rest of the reply gives another, and has Jackson bind it. Not public API.
 * <p>
 * A missed answer costs one model call, and a wrong value reaches a customer. So a reply
 * that could mean two things is rejected. These replies still give a value that the model
 * may not have meant, and a response schema prevents all but the first:
 * <ul>
 * <li>LaTeX or a path whose single backslashes happen to be valid escapes, where the
 * command or path is unusual.</li>
 * <li>A draft that is corrected in a sentence, or under keys that the type lacks.</li>
 * <li>A draft in reasoning that has no known marker, with no answer after it.</li>
 * <li>Unescaped quotes that leave valid JSON, as in {@code ["say ", " twice"]} for one
 * string.</li>
 * <li>A block that is negated, or given as an example, in unusual words or in another
 * language than English.</li>
 * </ul>
 */
@NullMarked
package io.github.jsonguardrail.internal.reply;

import org.jspecify.annotations.NullMarked;
