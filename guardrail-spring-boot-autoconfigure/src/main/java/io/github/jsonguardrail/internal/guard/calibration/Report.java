package io.github.jsonguardrail.internal.guard.calibration;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Predicate;

import io.github.jsonguardrail.internal.guard.calibration.Grade.Outcome;
import io.github.jsonguardrail.internal.json.Excerpts;

/**
 * Words the results of a calibration for a person, with no text of the examples.
 */
public final class Report {

	private static final int[] PERCENTAGES = { 1, 2, 5, 10, 20 };

	private static final String TERMS = """
			Each threshold holds with 95% confidence, as long as
			- the examples are a random sample of all traffic. The review queue is not, since it holds only doubted answers.
			- the model, the prompt and the examples in the prompt stay the same. Calibrate again when any of them changes.
			5% needs at least 59 unmarked answers, and 300 or more examples are advisable.""";

	private final Grader.Results results;

	private final ThresholdSearch search;

	private final List<String> lines = new ArrayList<>();

	private Report(Grader.Results results, ThresholdSearch search) {
		this.results = results;
		this.search = search;
	}

	public static String of(Grader.Results results, ThresholdSearch search) {
		Report report = new Report(results, search);
		report.addCounts();
		report.addProperties();
		report.addThresholds();
		return String.join("\n", report.lines) + "\n\n" + TERMS + "\n";
	}

	private void addCounts() {
		List<String> models = this.results.models();
		add("Model: %s", models.isEmpty() ? "not known" : Excerpts.oneLine(String.join(", ", models)));
		add("Examples: %d", examples());
		long repeats = count(Grade::repeat);
		if (repeats > 0) {
			add("  Repeat an earlier text: %d. A threshold must hold both with them and without", repeats);
		}
		add("  Answered rightly: %s", share(count(Grade::right), examples()));
		add("  Marked by a doubt other than of confidence: %d", count((grade) -> grade.outcome() == Outcome.DOUBTED));
		add("  Rejected by a guardrail, so marked: %d", count((grade) -> grade.outcome() == Outcome.REJECTED));
		this.results.failures().forEach((error, calls) -> add("  Failed with %s, so marked: %d", error, calls));
		if (!this.results.failures().isEmpty()) {
			add("  Failed calls lower the unmarked share, and can skew the sample. If they are many, calibrate again");
		}
	}

	private void addProperties() {
		if (this.results.rightByProperty().isEmpty()) {
			return;
		}
		long answers = count(Grade::isAnswer);
		int width = this.results.rightByProperty().keySet().stream().mapToInt(String::length).max().orElseThrow();
		add("\nRight, by property:");
		this.results.rightByProperty()
			.forEach((path, right) -> add("  %-" + width + "s  %s", path, share(right, answers)));
	}

	private void addThresholds() {
		Cut whole = this.search.withoutThreshold();
		if (whole == null) {
			add("\nWithout a threshold: every example is marked");
		}
		else {
			add("\nWithout a threshold: %s; at most %.1f%% with 95%% confidence", describe(whole),
					Math.ceil(whole.upperBound(ThresholdSearch.RISK) * 1000) / 10);
		}
		long unrated = count((grade) -> grade.isAnswer() && grade.confidence() == 0);
		if (unrated > 0) {
			add("Answers with no confidence: %s. Any threshold above 0 marks them. A confidence needs"
					+ " review.min-confidence, such as 0, and a model that gives token probabilities",
					share(unrated, count(Grade::isAnswer)));
		}
		add("\nFor each share of unmarked answers that may be wrong, the setting under review:");
		for (int percent : PERCENTAGES) {
			Cut cut = this.search.find(percent / 100.0);
			add("  %2d%%  %s", percent,
					(cut != null) ? "min-confidence: " + cut.threshold().toPlainString() + "  # " + describe(cut)
							: "none: " + whyNone(percent / 100.0, (whole != null) ? whole.distinct().answers() : 0));
		}
	}

	private String whyNone(double rate, int clearAnswers) {
		int fewest = ThresholdSearch.fewestAnswers(rate);
		if (clearAnswers < fewest) {
			return "it needs at least " + fewest + " unmarked answers to different texts, and there are "
					+ clearAnswers;
		}
		OptionalDouble growth = this.search.growthNeeded(rate);
		if (growth.isEmpty()) {
			return "too many of the surest answers are wrong";
		}
		BigDecimal needed = BigDecimal.valueOf(examples() * growth.getAsDouble())
			.round(new MathContext(2, RoundingMode.UP));
		return "the examples are too few to show it. About " + needed.toPlainString() + " like these may do";
	}

	private String describe(Cut cut) {
		return "unmarked " + share(cut.all().answers(), examples()) + ", of which wrong "
				+ share(cut.all().wrong(), cut.all().answers());
	}

	private static String share(long part, long whole) {
		return String.format(Locale.ROOT, "%d of %d (%.1f%%)", part, whole, 100.0 * part / Math.max(whole, 1));
	}

	private int examples() {
		return this.results.grades().size();
	}

	private long count(Predicate<Grade> kind) {
		return this.results.grades().stream().filter(kind).count();
	}

	private void add(String format, Object... arguments) {
		this.lines.add(String.format(Locale.ROOT, format, arguments));
	}

}
