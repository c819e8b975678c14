package io.github.jsonguardrail.internal.guard.calibration;

/**
 * What came of one example. It holds no text of the example.
 *
 * @param outcome how the call ended
 * @param right whether the answer equals the truth
 * @param confidence that of the whole answer. It is 0 where there is none, since any
 * threshold above 0 marks such an answer.
 * @param repeat whether an earlier example had the same text
 */
public record Grade(Outcome outcome, boolean right, double confidence, boolean repeat) {

	boolean isAnswer() {
		return this.outcome == Outcome.CLEAR || this.outcome == Outcome.DOUBTED;
	}

	/** How a call ended. Only a clear answer can be unmarked. */
	public enum Outcome {

		/** An answer with no doubt, other than of its confidence. */
		CLEAR,

		/** An answer with another doubt. */
		DOUBTED,

		/** A guardrail ended the call. */
		REJECTED,

		/** Any other exception ended it, such as a provider's error. */
		FAILED

	}

}
