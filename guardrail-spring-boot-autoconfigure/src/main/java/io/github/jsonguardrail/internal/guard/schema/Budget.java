package io.github.jsonguardrail.internal.guard.schema;

import java.util.function.Supplier;

/**
 * The work and memory that the check of one answer may take. Both are counted and not
 * measured, so the outcome is the same on any machine, and both grow with the answer's
 * length.
 */
final class Budget {

	/** The steps of one keyword. One step is about the time to read one character. */
	static final int KEYWORD = 16;

	private static final long STEPS = 10_000_000;

	private static final long STEPS_PER_CHARACTER = 128;

	private static final long BYTES = 8_000_000;

	private static final long FAILURE_BYTES_PER_CHARACTER = 8;

	private static final long ANNOTATION_BYTES_PER_CHARACTER = 80;

	private static final int OUTCOME_BYTES = 64;

	private static final int FAILURE_BYTES = 16;

	private static final int MAX_ROUTE = 30_000;

	private final long maxFailureBytes;

	private long stepsLeft;

	private final long maxAnnotationBytes;

	private long annotationBytes;

	private long outcomeBytes;

	private long failureBytes;

	private int route;

	Budget(int answerLength) {
		this.stepsLeft = STEPS + STEPS_PER_CHARACTER * answerLength;
		this.maxAnnotationBytes = BYTES + ANNOTATION_BYTES_PER_CHARACTER * answerLength;
		this.maxFailureBytes = BYTES + FAILURE_BYTES_PER_CHARACTER * answerLength;
	}

	void spend(long steps) {
		this.stepsLeft -= steps;
		require(this.stepsLeft >= 0);
	}

	/**
	 * Returns the length of the path through the references that are being followed. The
	 * validator writes that path out for each keyword.
	 */
	int route() {
		return this.route;
	}

	void setRoute(int length) {
		this.route = length;
		require(length <= MAX_ROUTE);
	}

	/** Returns the size of the failures that the validator holds. */
	long failureBytes() {
		return this.failureBytes;
	}

	void setFailureBytes(long bytes) {
		this.failureBytes = bytes;
		require(bytes <= this.maxFailureBytes);
	}

	/** Counts the validator's note of which members or elements a keyword has seen. */
	void addAnnotation(long bytes) {
		this.annotationBytes += bytes;
		require(this.annotationBytes + this.outcomeBytes <= this.maxAnnotationBytes);
	}

	/**
	 * Counts a run of the validator within another. It starts a route of its own, and
	 * only its outcome is kept.
	 */
	Outcome countRun(Supplier<Outcome> run) {
		int outerRoute = this.route;
		long outerFailures = this.failureBytes;
		long outerAnnotations = this.annotationBytes;
		this.route = 0;
		Outcome outcome = run.get();
		this.route = outerRoute;
		this.failureBytes = outerFailures;
		this.annotationBytes = outerAnnotations;
		this.outcomeBytes += OUTCOME_BYTES + (long) FAILURE_BYTES * outcome.failures().size();
		require(this.annotationBytes + this.outcomeBytes <= this.maxAnnotationBytes);
		return outcome;
	}

	private static void require(boolean withinBudget) {
		if (!withinBudget) {
			throw new ExceededException();
		}
	}

	/** Stops a check that has used up its budget. */
	static final class ExceededException extends RuntimeException {

		ExceededException() {
			super(null, null, false, false);
		}

	}

}
