package io.github.jsonguardrail.internal.read;

import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.scan.Block;
import io.github.jsonguardrail.internal.scan.Target;
import io.github.jsonguardrail.internal.verdict.Candidate;
import org.jspecify.annotations.Nullable;

/**
 * Binds the first likely answer of a reply in place, which finds its end too and so saves
 * scanning it. It guesses once for each reply: a failed guess costs an exception.
 */
final class EarlyBinding<T> implements IntUnaryOperator {

	private final @Nullable ObjectReader binder;

	private final String reply;

	private final Target target;

	/** The block that was tried, with its envelope if it has one. */
	private int start = -1;

	private int end = -1;

	private @Nullable Binding<T> binding;

	private boolean isAnswer;

	/**
	 * Creates a binding.
	 * @param binder null where nothing may be bound
	 */
	EarlyBinding(@Nullable ObjectReader binder, String reply, Target target) {
		this.binder = binder;
		this.reply = reply;
		this.target = target;
	}

	/**
	 * Returns the reply as one block, if it is a single object or array that binds.
	 */
	@Nullable Block whole() {
		int first = JsonText.skipSpace(this.reply, 0);
		return (isContainer(first) && applyAsInt(first) >= 0
				&& JsonText.skipSpace(this.reply, this.end) == this.reply.length())
						? new Block(first, this.end, true, null, null) : null;
	}

	/**
	 * Returns whether a block was bound, although {@link #whole()} found none.
	 */
	boolean isMoreThanOneValue() {
		return this.end >= 0;
	}

	@Override
	public int applyAsInt(int blockStart) {
		if (this.start < 0 && this.binder != null) {
			this.start = blockStart;
			int content = this.target.envelopeContent(this.reply, blockStart);
			// Jackson refuses a brace right after a number, and scalars scan quickly.
			if (content < 0 || isContainer(content)) {
				this.binding = Binding.at(this.binder, this.reply, (content < 0) ? blockStart : content);
				this.end = (content < 0 || this.binding.end() < 0) ? this.binding.end()
						: endOfEnvelope(this.binding.end());
			}
		}
		return (this.start == blockStart) ? this.end : -1;
	}

	private boolean isContainer(int index) {
		return this.reply.startsWith("{", index) || this.reply.startsWith("[", index);
	}

	private int endOfEnvelope(int contentEnd) {
		int closer = JsonText.skipSpace(this.reply, contentEnd);
		return this.reply.startsWith("}", closer) ? closer + 1 : -1;
	}

	/**
	 * Returns the value of the block that is the answer.
	 * @param usual gives it, where it is not known already
	 */
	Candidate open(Block block, Supplier<Candidate> usual) {
		Binding<T> bound = (block.start() == this.start) ? this.binding : null;
		boolean enveloped = bound != null && bound.start() > this.start;
		Candidate answer = (bound != null && enveloped && this.end >= 0)
				? Candidate.unbound(this.reply.substring(bound.start(), bound.end()), false) : usual.get();
		this.isAnswer = bound != null && !answer.repaired() && (this.end >= 0 || !enveloped);
		return answer;
	}

	/**
	 * Returns the binding of the answer, if that is what was tried.
	 */
	@Nullable Binding<T> ofAnswer() {
		return this.isAnswer ? this.binding : null;
	}

}
