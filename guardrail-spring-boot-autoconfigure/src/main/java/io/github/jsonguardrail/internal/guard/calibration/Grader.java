package io.github.jsonguardrail.internal.guard.calibration;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

import dev.langchain4j.guardrail.GuardrailException;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.internal.guard.AnswerComparison;
import io.github.jsonguardrail.internal.guard.CheckedValue;
import io.github.jsonguardrail.internal.guard.calibration.Grade.Outcome;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a service over reviewed examples, one at a time, and compares each answer with its
 * truth.
 */
public final class Grader {

	private static final Logger logger = LoggerFactory.getLogger(Grader.class);

	/** A service that fails this often from the start is broken, as with a wrong key. */
	private static final int MAX_FAILURES_AT_START = 10;

	private final List<Grade> grades = new ArrayList<>();

	private final SortedSet<String> models = new TreeSet<>();

	/** The number of failed calls for each class of exception. */
	private final SortedMap<String, Integer> failures = new TreeMap<>();

	private final PropertyAccuracy accuracy = new PropertyAccuracy();

	private final Map<Class<?>, ValueTerms> termsByClass = new HashMap<>();

	private Grader() {
	}

	/**
	 * Grades a service.
	 * @throws IllegalStateException if its first calls all fail
	 * @throws CancellationException if the thread is interrupted
	 */
	public static <T> Results grade(Collection<Example<T>> examples, Function<String, ? extends Checked<T>> service) {
		Grader grader = new Grader();
		Set<String> texts = new HashSet<>();
		for (Example<T> example : examples) {
			grader.grades.add(grader.ask(service, example, !texts.add(example.text()), examples.size()));
			if (Thread.currentThread().isInterrupted()) {
				throw new CancellationException("The calibration was interrupted");
			}
		}
		if (!grader.failures.isEmpty()) {
			logger.warn("Calls of a calibration failed, and count as marked: {}", grader.failures);
		}
		return new Results(List.copyOf(grader.grades), List.copyOf(grader.models), grader.failures,
				grader.accuracy.rightAnswers());
	}

	private <T> Grade ask(Function<String, ? extends Checked<T>> service, Example<T> example, boolean repeat,
			int examples) {
		Checked<T> answer;
		try {
			answer = service.apply(example.text());
		}
		catch (RuntimeException ex) {
			return new Grade(outcomeOf(ex, examples), false, 0, repeat);
		}
		return compare(Objects.requireNonNull(answer, "The service returned null in place of a Checked"),
				example.truth(), repeat);
	}

	private Outcome outcomeOf(RuntimeException thrown, int examples) {
		Throwable error = (thrown instanceof CompletionException && thrown.getCause() != null) ? thrown.getCause()
				: thrown;
		if (error instanceof GuardrailException) {
			return Outcome.REJECTED;
		}
		this.failures.merge(error.getClass().getName(), 1, Integer::sum);
		int calls = this.grades.size() + 1;
		if (calls == Math.min(examples, MAX_FAILURES_AT_START)
				&& this.grades.stream().allMatch((grade) -> grade.outcome() == Outcome.FAILED)) {
			throw new IllegalStateException("Nothing can be calibrated, since the service failed on each of the first "
					+ calls + " examples. The last error was " + error.getClass().getName(), error);
		}
		return Outcome.FAILED;
	}

	private Grade compare(Checked<?> answer, Object truth, boolean repeat) {
		ValueTerms terms = termsOf(answer, truth);
		String given = terms.writer().write(answer.value());
		String expected = terms.writer().write(truth);
		List<Problem> differences = AnswerComparison.differences(given, expected, terms.ignored());
		this.accuracy.addProperties(expected, terms.ignored(), terms.declaredKeys());
		this.accuracy.addProperties(given, terms.ignored(), terms.declaredKeys());
		this.accuracy.addAnswer(differences, terms.declaredKeys());
		// A doubt of the confidence comes from the threshold that is being replaced.
		boolean clear = answer.doubts().stream().allMatch((doubt) -> doubt.kind() == Problem.Kind.LOW_CONFIDENCE);
		double confidence = answer.confidence().getOrDefault("$", 0.0);
		return new Grade(clear ? Outcome.CLEAR : Outcome.DOUBTED, differences.isEmpty(),
				(confidence > 0) ? Math.min(confidence, 1) : 0, repeat);
	}

	private ValueTerms termsOf(Checked<?> answer, Object truth) {
		CheckedValue.@Nullable Origin origin = (answer instanceof CheckedValue<?> ours) ? ours.origin() : null;
		if (origin == null) {
			return this.termsByClass.computeIfAbsent(truth.getClass(), ValueTerms::of);
		}
		if (origin.model() != null) {
			this.models.add(origin.model());
		}
		return ValueTerms.of(origin.guard());
	}

	/**
	 * What a run has shown.
	 *
	 * @param grades one for each example
	 * @param models the names of the models that answered
	 * @param failures the number of failed calls for each class of exception
	 * @param rightByProperty the number of right answers for each property
	 */
	public record Results(List<Grade> grades, List<String> models, Map<String, Integer> failures,
			Map<String, Long> rightByProperty) {
	}

}
