package io.github.jsonguardrail.internal.loop;

import io.github.jsonguardrail.internal.output.Reply;
import io.github.jsonguardrail.internal.verdict.Verdict;

/**
 * A reply that was accepted.
 *
 * @param <M> the kind of model
 * @param question what the model was asked
 * @param reply what it answered
 * @param verdict the verdict on that
 */
record Answer<M>(Question<M> question, Reply reply, Verdict verdict) {
}
