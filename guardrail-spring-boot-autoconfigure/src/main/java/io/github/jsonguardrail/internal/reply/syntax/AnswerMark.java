package io.github.jsonguardrail.internal.reply.syntax;

/**
 * A stretch that the model marked as its final answer, as in {@code \boxed{42}} or
 * {@code <answer>42</answer>}.
 *
 * @param start where the opening mark starts
 * @param contentStart where the marked text starts
 * @param contentEnd where the marked text ends
 * @param end the index after the closing mark, which is {@code contentEnd} where there is
 * none
 */
public record AnswerMark(int start, int contentStart, int contentEnd, int end) {

	public String content(String reply) {
		return reply.substring(this.contentStart, this.contentEnd);
	}

	public boolean isClosed() {
		return this.end > this.contentEnd;
	}

	public boolean contains(Block block) {
		return this.start < block.start() && block.start() < this.contentEnd;
	}

	/** Returns whether the mark follows a word such as "not". */
	public boolean isNegated(String reply) {
		return Negations.precede(reply, this.start);
	}

}
