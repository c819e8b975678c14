package io.github.jsonguardrail;

import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

import io.github.jsonguardrail.internal.guard.calibration.Grader;
import io.github.jsonguardrail.internal.guard.calibration.Report;
import io.github.jsonguardrail.internal.guard.calibration.ThresholdSearch;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * Tells how often an answer that needs no review is wrong, and which
 * {@code review.min-confidence} keeps that within a rate.
 * <p>
 * A threshold holds with 95% confidence, by an exact binomial bound that allows for
 * trying several ("Learn then Test", arXiv 2110.01052). That rests on two things:
 * <ul>
 * <li>The examples are a random sample of all traffic. The review queue is not, since it
 * holds only doubted answers.</li>
 * <li>The model, the prompt and the examples in the prompt stay the same.</li>
 * </ul>
 * A rate of 5% needs at least 59 unmarked answers, and 300 or more examples are
 * advisable. Instances are immutable and thread-safe, and keep no text of the examples.
 */
public final class Calibration {

	private final Grader.Results results;

	private final ThresholdSearch search;

	private Calibration(Grader.Results results) {
		this.results = results;
		this.search = ThresholdSearch.of(results.grades());
	}

	/**
	 * Calls a service once for each example, on this thread, and compares its answer with
	 * the truth. As between samples, letter case, white space, the order of a list and
	 * the values of {@code review.ignore} make no difference. These are real calls, so
	 * the service's tools run and its memory is written.
	 * <p>
	 * An answer is <em>marked</em> where it has a doubt other than of its confidence, or
	 * the call throws. A {@code review.min-confidence} that is set already has no effect,
	 * but without one the model is asked for no token probabilities. Set it to 0 at
	 * first.
	 * @param <T> the output type
	 * @param examples a random sample of the service's traffic, with the right answers
	 * @param service the service, such as {@code reader::read}. It should return the
	 * {@code Checked} that it got, since a copy does not know the output's settings.
	 * @return the calibration
	 * @throws IllegalStateException if each of the first ten calls fails with another
	 * exception than a guardrail's, which is then the cause
	 * @throws CancellationException if the thread is interrupted
	 */
	public static <T> Calibration of(Collection<Example<T>> examples, Function<String, ? extends Checked<T>> service) {
		return new Calibration(
				Grader.grade(List.copyOf(ensureNotNull(examples, "examples")), ensureNotNull(service, "service")));
	}

	/**
	 * Returns the {@code review.min-confidence} at which at most a given share of the
	 * unmarked answers is wrong. It is 0 where that holds with no threshold, which is all
	 * that can be shown of a model that gives no token probabilities.
	 * @param maxErrorRate the share, such as 0.05 for 5%
	 * @return the threshold, or empty where the examples are too few or the answers too
	 * often wrong. The {@link #report()} says which.
	 * @throws IllegalArgumentException if the share is not above 0 and below 1
	 */
	public OptionalDouble threshold(double maxErrorRate) {
		if (!(maxErrorRate > 0 && maxErrorRate < 1)) {
			throw new IllegalArgumentException(
					"maxErrorRate must be above 0 and below 1, such as 0.05 for 5%, but is " + maxErrorRate);
		}
		return this.search.threshold(maxErrorRate);
	}

	/**
	 * Describes the results for a person: the model, its accuracy by property, and for
	 * several rates the threshold, with the share and the error rate of the answers that
	 * it leaves unmarked. The wording may change between releases.
	 * @return lines of plain text, with no text of the examples
	 */
	public String report() {
		return Report.of(this.results, this.search);
	}

}
