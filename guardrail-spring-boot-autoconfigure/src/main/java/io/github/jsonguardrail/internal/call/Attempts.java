package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.List;

import dev.langchain4j.model.chat.response.ChatResponse;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
import io.github.jsonguardrail.internal.guard.WithdrawnValues;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The replies that were checked as one call's answer, against its limits.
 */
final class Attempts {

	private final Settings settings;

	private final List<InvalidReplyException.Attempt> rejected = new ArrayList<>();

	private final Usage usage;

	private final WithdrawnValues withdrawn = new WithdrawnValues();

	private volatile @Nullable Accepted accepted;

	private @Nullable Fallback fallback;

	private int limit;

	private boolean tokenLimitRaised;

	Attempts(Settings settings, Usage usage) {
		this.usage = usage;
		this.settings = settings;
		this.limit = settings.maxAttempts();
	}

	void reject(String reply, Verdict verdict) {
		this.rejected.add(new InvalidReplyException.Attempt(reply, verdict.problems()));
		this.withdrawn.note(verdict);
	}

	/**
	 * Makes a verdict the answer. The fallback is dropped, so that it cannot answer a
	 * later reprompt by one of the user's guardrails.
	 */
	void accept(Accepted verdict) {
		this.accepted = this.withdrawn.addDoubtsTo(verdict);
		this.fallback = null;
	}

	@Nullable Accepted accepted() {
		return this.accepted;
	}

	/**
	 * Notes that a reply was cut, so each later request gets
	 * {@code retry.max-output-tokens}.
	 */
	void raiseTokenLimit() {
		this.tokenLimitRaised = true;
	}

	boolean isTokenLimitRaised() {
		return this.tokenLimitRaised;
	}

	/** Gives up the attempts between the current one and the last. */
	void leaveOneAfterThis() {
		this.limit = Math.min(this.limit, this.rejected.size() + 2);
	}

	/**
	 * Keeps a reply that failed only for values that are not in the input, unless an
	 * earlier one had no more of those.
	 */
	void keepIfBest(Accepted withDoubts, List<Problem> problems, ChatResponse response) {
		// Only the first problems are listed, but all of them are doubts.
		int missing = (problems.size() < Findings.LIMIT) ? problems.size() : withDoubts.doubts().size();
		if (this.fallback == null || missing < this.fallback.missing()) {
			this.fallback = new Fallback(withDoubts, missing, response);
		}
	}

	/** Returns the reply to deliver now that no attempt is left, and forgets it. */
	@Nullable Fallback takeFallback() {
		Fallback best = this.fallback;
		this.fallback = null;
		return best;
	}

	List<InvalidReplyException.Attempt> rejected() {
		return this.rejected;
	}

	/** Returns whether any reply has been rejected. */
	boolean isRetrying() {
		return !this.rejected.isEmpty();
	}

	/**
	 * Returns whether the last reply held JSON, and was the same as the one before it but
	 * for white space.
	 */
	boolean isRepeating() {
		int count = this.rejected.size();
		if (count < 2) {
			return false;
		}
		InvalidReplyException.Attempt last = this.rejected.get(count - 1);
		InvalidReplyException.Attempt before = this.rejected.get(count - 2);
		return last.problems().equals(before.problems())
				&& last.problems().stream().noneMatch((problem) -> problem.kind() == Problem.Kind.NO_JSON)
				&& withoutWhiteSpace(last.reply()).equals(withoutWhiteSpace(before.reply()));
	}

	private static String withoutWhiteSpace(String reply) {
		return reply.replaceAll("\\s+", "");
	}

	int left() {
		return this.limit - this.rejected.size();
	}

	boolean allowAnother() {
		return left() > 0 && !isOverBudget();
	}

	boolean isOverBudget() {
		Integer budget = this.settings.retry().tokenBudget();
		return budget != null && this.usage.hasReached(budget);
	}

	/**
	 * A rejected reply that a caller who can see doubts would still take.
	 *
	 * @param verdict the answer with its doubts
	 * @param missing how many of its values are not in the input
	 * @param response the response that it came in
	 */
	record Fallback(Accepted verdict, int missing, ChatResponse response) {

	}

}
