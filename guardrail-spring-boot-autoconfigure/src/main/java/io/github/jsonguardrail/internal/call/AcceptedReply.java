package io.github.jsonguardrail.internal.call;

import io.github.jsonguardrail.internal.guard.Reply;
import io.github.jsonguardrail.internal.guard.Verdict;

/**
 * A reply that was accepted.
 *
 * @param <M> the kind of model
 * @param question what the model was asked
 * @param reply what it answered
 * @param verdict the verdict on that
 */
record AcceptedReply<M>(Question<M> question, Reply reply, Verdict.Accepted verdict) {
}
