package io.github.jsonguardrail.internal.reply;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

import io.github.jsonguardrail.problem.Problem;

/**
 * Collects the doubts about one answer, up to a limit. A caller takes a value without a
 * doubt to be sure, so past the limit there is one doubt about the whole answer.
 */
public final class Doubts {

	static final int LIMIT = 1000;

	private static final Problem TOO_MANY = new Problem("$", Problem.Kind.LIMIT_EXCEEDED,
			"there are more doubts than the " + LIMIT + " that are listed, so any value may be wrong");

	private final Set<Problem> doubts = new LinkedHashSet<>();

	public void add(Problem doubt) {
		if (!this.doubts.contains(doubt)) {
			this.doubts.add((this.doubts.size() < LIMIT) ? doubt : TOO_MANY);
		}
	}

	/** Returns whether a further doubt would change nothing. */
	public boolean isFull() {
		return this.doubts.size() > LIMIT;
	}

	public List<Problem> toList() {
		return this.doubts.isEmpty() ? List.of() : List.copyOf(this.doubts);
	}

}
