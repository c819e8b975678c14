/**
 * Finds the answer in a reply's text, in linear time and without binding it. Not public
 * API.
 * <p>
 * {@code ReplyScanner} is the way in. A reply passes through four stages:
 * <ol>
 * <li><b>Segment.</b> {@code Segmenter} splits it into reasoning, fences, blocks of JSON
 * and prose, and stops at the end of the model's turn.
 * <li><b>Classify.</b> {@code BlockClassifier} gives each block a {@code BlockRole}, such
 * as candidate or prose.
 * <li><b>Select.</b> {@code AnswerSelector} takes the last candidate, and notes the
 * blocks that must agree with each other.
 * <li><b>Check.</b> {@code TrailingTextCheck} rejects an answer that the text after it
 * continues or corrects. The rules that compare values are in the {@code reply} package.
 * </ol>
 */
@NullMarked
package io.github.jsonguardrail.internal.reply.syntax;

import org.jspecify.annotations.NullMarked;
