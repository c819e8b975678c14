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

	private static final long UNMET_BYTES_PER_CHARACTER = 8;

	private static final long ANNOTATION_BYTES_PER_CHARACTER = 80;

	private static final int RESULT_BYTES = 64;

	private static final int UNMET_BYTES = 16;

	private static final int MAX_ROUTE = 30_000;

	private final long maxUnmetBytes;

	private long stepsLeft;

	private final long maxAnnotationBytes;

	private long annotationBytes;

	private long resultBytes;

	private long unmetBytes;

	private int route;

	Budget(int answerLength) {
		this.stepsLeft = STEPS + STEPS_PER_CHARACTER * answerLength;
		this.maxAnnotationBytes = BYTES + ANNOTATION_BYTES_PER_CHARACTER * answerLength;
		this.maxUnmetBytes = BYTES + UNMET_BYTES_PER_CHARACTER * answerLength;
	}

	void spend(long steps) {
		this.stepsLeft -= steps;
		require(this.stepsLeft >= 0);
	}

	/**
	 * Returns the length of the route: the path through the references that are being
	 * followed, such as {@code /properties/left/$ref/anyOf/0}. The validator writes it
	 * out for each keyword, which takes time and memory.
	 */
	int route() {
		return this.route;
	}

	void setRoute(int length) {
		this.route = length;
		require(length <= MAX_ROUTE);
	}

	/** Returns the size of the unmet keywords that the validator holds. */
	long unmetBytes() {
		return this.unmetBytes;
	}

	void setUnmetBytes(long bytes) {
		this.unmetBytes = bytes;
		require(bytes <= this.maxUnmetBytes);
	}

	/** Counts the validator's note of which members or elements a keyword has seen. */
	void addAnnotation(long bytes) {
		this.annotationBytes += bytes;
		require(this.annotationBytes + this.resultBytes <= this.maxAnnotationBytes);
	}

	/**
	 * Counts a run of the validator within another. What the validator holds for the
	 * inner run is freed when that ends, so afterwards only its result counts.
	 */
	RunResult countRun(Supplier<RunResult> run) {
		int outerRoute = this.route;
		long outerUnmet = this.unmetBytes;
		long outerAnnotations = this.annotationBytes;
		this.route = 0;
		RunResult result = run.get();
		this.route = outerRoute;
		this.unmetBytes = outerUnmet;
		this.annotationBytes = outerAnnotations;
		this.resultBytes += RESULT_BYTES + (long) UNMET_BYTES * result.unmetKeywords().size();
		require(this.annotationBytes + this.resultBytes <= this.maxAnnotationBytes);
		return result;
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
