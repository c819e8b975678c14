package io.github.jsonguardrail.internal.call;

import java.util.List;

import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.internal.guard.Reply;

/**
 * A reply, with the tokens in which the values of its answer were written. Those of a
 * list that was joined from two replies come from both.
 *
 * @param reply the reply
 * @param values its values, or null where their tokens are not wanted or not known
 */
record WrittenReply(Reply reply, @Nullable List<WrittenValue> values) {
}
