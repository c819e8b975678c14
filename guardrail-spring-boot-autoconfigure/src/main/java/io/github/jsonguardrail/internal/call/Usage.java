package io.github.jsonguardrail.internal.call;

import dev.langchain4j.model.output.TokenUsage;
import org.jspecify.annotations.Nullable;

/** The tokens that one call has spent. Its replies are counted one after another. */
final class Usage {

	private volatile @Nullable TokenUsage total;

	private volatile @Nullable TokenUsage ofRound;

	private long unreported;

	void beginRound() {
		this.ofRound = null;
	}

	void add(@Nullable TokenUsage reply) {
		this.total = TokenUsages.sum(this.total, reply);
		this.ofRound = TokenUsages.sum(this.ofRound, reply);
	}

	/** Adds an estimate of tokens that no model reported. Only the budget counts them. */
	void addUnreported(long tokens) {
		this.unreported += tokens;
	}

	@Nullable TokenUsage total() {
		return this.total;
	}

	/** Returns the tokens of all the round's replies, of which the caller sees one. */
	@Nullable TokenUsage ofRound() {
		return this.ofRound;
	}

	boolean hasReached(int budget) {
		TokenUsage reported = this.total;
		return this.unreported + ((reported != null) ? TokenUsages.total(reported) : 0) >= budget;
	}

}
