package io.github.jsonguardrail.internal.guard;

/**
 * What a guardrail says to a reply: it accepts the answer, or it puts the pipeline's
 * verdict into words as a {@link Rejection}.
 */
public sealed interface Decision permits Verdict.Accepted, Rejection {

}
